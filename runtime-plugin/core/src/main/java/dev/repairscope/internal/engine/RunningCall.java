package dev.repairscope.internal.engine;

import dev.repairscope.internal.tree.TreeNode;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A tool call in progress: where a nested agent attaches, and what gives the idempotency key. */
public final class RunningCall {
  private static final ThreadLocal<@Nullable RunningCall> CURRENT = new ThreadLocal<>();

  private final Run run;
  private final TreeNode node;
  private final TreeNode firstAttempt;
  private volatile boolean nestedCalls;

  /** {@code firstAttempt} is the first at these very arguments, which retries share a key with. */
  public RunningCall(Run run, TreeNode node, TreeNode firstAttempt) {
    this.run = run;
    this.node = node;
    this.firstAttempt = firstAttempt;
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

  /** Another attempt with the same arguments. */
  public RunningCall retriedAs(TreeNode retry) {
    return new RunningCall(run, retry, firstAttempt);
  }

  public Run run() {
    return run;
  }

  public TreeNode node() {
    return node;
  }

  public String idempotencyKey() {
    byte[] name = (run.id() + "/" + firstAttempt.id()).getBytes(StandardCharsets.UTF_8);
    return UUID.nameUUIDFromBytes(name).toString();
  }

  /** Notes that an agent nested in this call has called a tool. */
  public void noteNestedCall() {
    nestedCalls = true;
  }

  public boolean hasNestedCalls() {
    return nestedCalls;
  }
}
