package dev.repairscope.opentelemetry;

import dev.repairscope.internal.telemetry.Meters;
import dev.repairscope.internal.tree.Redaction;
import dev.repairscope.internal.tree.StepWatcher;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Tracer;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** Equal for one OpenTelemetry instance, so that nested scopes report each step once. */
final class Instrumentation implements StepWatcher.Source {
  private final OpenTelemetry openTelemetry;
  private final Tracer tracer;
  private final Meters meters;
  private final boolean content;

  Instrumentation(OpenTelemetry openTelemetry, boolean content) {
    this.openTelemetry = openTelemetry;
    this.tracer = openTelemetry.getTracer(Conventions.SCOPE);
    this.meters = new Instruments(openTelemetry.getMeter(Conventions.SCOPE));
    this.content = content;
  }

  @Override
  public StepWatcher watch(Redaction redaction, InstantSource time) {
    return new RunSpans(tracer, meters, redaction, time, content);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Instrumentation that && openTelemetry.equals(that.openTelemetry);
  }

  @Override
  public int hashCode() {
    return openTelemetry.hashCode();
  }
}
