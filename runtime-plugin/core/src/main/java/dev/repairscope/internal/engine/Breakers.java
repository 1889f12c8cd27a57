package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.policy.ToolPolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A scope's circuit breakers, one for each service's tool that asks for one. Thread-safe. */
public final class Breakers {
  /** Two services may each have a tool of the same name. */
  private record Owner(String service, String tool) {}

  private final Map<Owner, Breaker> byTool = new ConcurrentHashMap<>();
  private final Clock clock;

  public Breakers(Clock clock) {
    this.clock = clock;
  }

  /** Whether the tool may run now. If so, {@link #record} or {@link #release} must follow. */
  boolean admit(String service, Tool tool) {
    return of(service, tool).map(breaker -> breaker.admit(clock.instant())).orElse(true);
  }

  /** Only an outage counts against the tool. Any answer, even an error, starts the count anew. */
  void record(String service, Tool tool, @Nullable Failure failure) {
    of(service, tool).ifPresent(breaker -> breaker.record(failure));
  }

  void release(String service, Tool tool) {
    of(service, tool).ifPresent(breaker -> breaker.circuit.releasePermission());
  }

  private Optional<Breaker> of(String service, Tool tool) {
    return Optional.ofNullable(tool.policy().breaker())
        .map(
            settings ->
                byTool.computeIfAbsent(
                    new Owner(service, tool.name()),
                    owner ->
                        new Breaker(create(owner.tool(), settings, clock), settings.openFor())));
  }

  /** A breaker that opens after so many failures in a row, and then lets one call try. */
  public static CircuitBreaker create(String name, ToolPolicy.Breaker settings, Clock clock) {
    return CircuitBreaker.of(
        name,
        CircuitBreakerConfig.custom()
            .slidingWindowSize(settings.failures())
            .minimumNumberOfCalls(settings.failures())
            .failureRateThreshold(100)
            .waitDurationInOpenState(settings.openFor())
            .permittedNumberOfCallsInHalfOpenState(1)
            .clock(clock)
            .build());
  }

  private static final class Breaker {
    private final CircuitBreaker circuit;
    private final Duration openFor;
    private Instant lastAdmitted = Instant.MIN;

    Breaker(CircuitBreaker circuit, Duration openFor) {
      this.circuit = circuit;
      this.openFor = openFor;
    }

    synchronized boolean admit(Instant now) {
      // A probe that hangs would otherwise keep the tool shut for ever.
      boolean admitted =
          circuit.tryAcquirePermission()
              || (circuit.getState() == CircuitBreaker.State.HALF_OPEN
                  && !now.isBefore(lastAdmitted.plus(openFor)));
      if (admitted) {
        lastAdmitted = now;
      }
      return admitted;
    }

    void record(@Nullable Failure failure) {
      if (failure != null && failure.isInterruption()) {
        circuit.releasePermission();
      } else if (failure != null && failure.isOutage()) {
        circuit.onError(0, TimeUnit.NANOSECONDS, new IllegalStateException(circuit.getName()));
      } else {
        circuit.onSuccess(0, TimeUnit.NANOSECONDS);
      }
    }
  }
}
