package dev.repairscope.internal.engine;

import dev.repairscope.internal.effect.Undo;
import dev.repairscope.internal.tree.Lazy;
import dev.repairscope.internal.tree.TreeNode;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tool call in progress: where a nested agent attaches, and what gives the idempotency key. */
public final class RunningCall {
  private static final ThreadLocal<@Nullable RunningCall> CURRENT = new ThreadLocal<>();

  private final Run run;
  private final TreeNode node;
  private final Supplier<String> idempotencyKey;
  private volatile Consumer<Undo> onUndo = undo -> {};
  private volatile boolean nestedCalls;
  private volatile boolean undone;

  /** A call with an idempotency key of its own. */
  public RunningCall(Run run, TreeNode node) {
    this(run, node, newKey());
  }

  RunningCall(Run run, TreeNode node, Supplier<String> idempotencyKey) {
    this.run = run;
    this.node = node;
    this.idempotencyKey = idempotencyKey;
  }

  /** Few tools ask for their key, so it is made when one does. */
  static Supplier<String> newKey() {
    return new Lazy<>(() -> UUID.randomUUID().toString());
  }

  /** The call whose tool is running on this thread. */
  public static Optional<RunningCall> current() {
    return Optional.ofNullable(CURRENT.get());
  }

  /** Does the work with this as the thread's current call. */
  public <T> T during(Supplier<T> work) {
    RunningCall outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return run.tree().watchers().during(node, work);
    } finally {
      CURRENT.set(outer);
    }
  }

  /** Another attempt at this call, with the same idempotency key. */
  public RunningCall retriedAs(TreeNode retry) {
    return new RunningCall(run, retry, idempotencyKey);
  }

  /** Notes that the call's effect was compensated, or may have been. */
  void undone(Undo undo) {
    undone = undo == Undo.DONE;
    onUndo.accept(undo);
  }

  boolean isUndone() {
    return undone;
  }

  Supplier<String> keySource() {
    return idempotencyKey;
  }

  /** Adds to what is done if the call's effect is compensated. */
  public void onUndo(Consumer<Undo> more) {
    onUndo = onUndo.andThen(more);
  }

  public Run run() {
    return run;
  }

  public TreeNode node() {
    return node;
  }

  public String idempotencyKey() {
    return idempotencyKey.get();
  }

  /** Notes that an agent nested in this call has called a tool. */
  public void noteNestedCall() {
    nestedCalls = true;
  }

  public boolean hasNestedCalls() {
    return nestedCalls;
  }
}
