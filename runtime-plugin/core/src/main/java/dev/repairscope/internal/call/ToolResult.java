package dev.repairscope.internal.call;

/** What a tool returned. The engine reads only this much, and hands the same object back. */
public interface ToolResult {
  String text();

  boolean isError();

  /** Equal for equal results. Two that differ only in an image have the same text. */
  default int contentHash() {
    return text().hashCode();
  }
}
