package dev.repairscope.examples.failures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.langchain4j.exception.ToolExecutionException;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.policy.PolicyLoader;
import java.util.Objects;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Classifies what a tool's body throws, under a policy with no rules. */
final class Verdicts {
  private static final Tool TOOL =
      Tool.unknown("tool", PolicyLoader.parse("").forTool("tool", null, null));

  private Verdicts() {}

  static Failure failureOf(ThrowingCallable body) {
    Throwable thrown = catchThrowable(body);
    assertThat(thrown).as("what the body threw").isNotNull();
    return Classifier.ofError(TOOL, new ToolExecutionException(thrown));
  }

  /** The verdict is a kind and a progress, such as "TRANSIENT UNCERTAIN". */
  static void assertVerdict(String verdict, ThrowingCallable body) {
    Failure failure = failureOf(body);
    assertThat(failure.kind() + " " + failure.progress())
        .as(
            () ->
                Stream.iterate(failure.cause(), Objects::nonNull, Throwable::getCause)
                    .toList()
                    .toString())
        .isEqualTo(verdict);
  }
}
