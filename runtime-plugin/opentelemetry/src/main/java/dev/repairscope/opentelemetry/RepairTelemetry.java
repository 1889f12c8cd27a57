package dev.repairscope.opentelemetry;

import dev.repairscope.RepairListener;
import io.opentelemetry.api.OpenTelemetry;
import java.util.Objects;

/**
 * Reports runs to OpenTelemetry.
 *
 * <pre>{@code
 * RepairScope scope = RepairScope.builder().listener(RepairTelemetry.of(openTelemetry)).build();
 * }</pre>
 *
 * <p>Behind a listener of yours that forwards to it, it reports each run when that has ended, and a
 * tool's own spans are not children of its attempt.
 */
public final class RepairTelemetry {
  private RepairTelemetry() {}

  /** Spans and metrics with no arguments, results or error texts. */
  public static RepairListener of(OpenTelemetry openTelemetry) {
    return new Instrumentation(Objects.requireNonNull(openTelemetry, "openTelemetry"), false);
  }

  /** Also puts arguments, results and reasons on the spans, masked as the policy says. */
  public static RepairListener withContent(OpenTelemetry openTelemetry) {
    return new Instrumentation(Objects.requireNonNull(openTelemetry, "openTelemetry"), true);
  }
}
