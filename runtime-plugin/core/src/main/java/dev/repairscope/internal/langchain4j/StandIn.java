package dev.repairscope.internal.langchain4j;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.NotRunException;
import dev.repairscope.internal.policy.ToolPolicy;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Judges something that works in a tool's place, such as a peer, by that tool's rules. */
public final class StandIn {
  private final Tool tool;

  /** A classified failure, and what it shows about the effect of the work. */
  public record Fault(FailureKind kind, boolean interrupted, boolean didNothing, boolean unknown) {}

  StandIn(String name, ToolPolicy policy, @Nullable ToolExecutor executor) {
    Tool.Kind kind = executor == null ? Tool.Kind.OTHER : ToolCatalog.kindOf(executor);
    this.tool =
        new Tool(name, kind, "{}", ArgumentSchema.of(MissingNode.getInstance()), policy, List.of());
  }

  /** An executor that throws its tool's exceptions, without which they cannot be classified. */
  public static ToolExecutor keepingExceptions(ToolExecutor executor) {
    return MethodExecutors.keepingExceptions(executor);
  }

  /** Marks an exception for this tool to throw as one before which nothing ran. */
  public static RuntimeException nothingRan(String tool, RuntimeException error) {
    error.initCause(new NotRunException(tool));
    return error;
  }

  public boolean reads() {
    return tool.reads();
  }

  public boolean hasKey() {
    return tool.policy().write().hasKey();
  }

  public @Nullable Duration timeout() {
    return tool.policy().timeout();
  }

  public Fault faultOf(Throwable error) {
    return faultOf(Classifier.ofError(tool, error));
  }

  public Optional<Fault> faultOf(ToolExecutionResult result) {
    return Optional.ofNullable(Classifier.ofResult(tool, Returned.of(result))).map(this::faultOf);
  }

  private Fault faultOf(Failure failure) {
    // The tool's policy alone decides the ending, so the intent needs no arguments and no run.
    Call call = Call.of(tool, "{}");
    WriteState ending = WriteState.after(failure, new Intent(call, call, "", null));
    return new Fault(
        failure.kind(),
        failure.isInterruption(),
        ending == WriteState.NOT_RUN,
        ending == WriteState.UNKNOWN);
  }
}
