package dev.repairscope.internal.langchain4j;

/**
 * The base of {@code RepairScope}. It lets {@link Core#of} work without a public method there. It
 * is not nested in {@code Core}, since Javadoc then fails.
 */
public abstract class CoreOwner {
  final Core core;

  protected CoreOwner(Core core) {
    this.core = core;
  }
}
