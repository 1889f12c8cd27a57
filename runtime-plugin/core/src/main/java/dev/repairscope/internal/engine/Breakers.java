package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.policy.ToolPolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A scope's circuit breakers, one for each tool whose policy asks for one. Thread-safe. */
public final class Breakers {
  private final Map<String, CircuitBreaker> byTool = new ConcurrentHashMap<>();
  private final Clock clock;

  public Breakers(Clock clock) {
    this.clock = clock;
  }

  /** Whether the tool may run now. If so, {@link #record} or {@link #release} must follow. */
  boolean admit(Tool tool) {
    CircuitBreaker breaker = of(tool);
    return breaker == null || breaker.tryAcquirePermission();
  }

  /** Only a transient failure counts against the tool, and only a success for it. */
  void record(Tool tool, @Nullable Failure failure) {
    CircuitBreaker breaker = of(tool);
    if (breaker == null) {
      return;
    }
    if (failure == null) {
      breaker.onSuccess(0, TimeUnit.NANOSECONDS);
    } else if (failure.kind() == FailureKind.TRANSIENT) {
      breaker.onError(0, TimeUnit.NANOSECONDS, new IllegalStateException(tool.name()));
    } else {
      breaker.releasePermission();
    }
  }

  void release(Tool tool) {
    CircuitBreaker breaker = of(tool);
    if (breaker != null) {
      breaker.releasePermission();
    }
  }

  private @Nullable CircuitBreaker of(Tool tool) {
    ToolPolicy.Breaker settings = tool.policy().breaker();
    if (settings == null) {
      return null;
    }
    return byTool.computeIfAbsent(tool.name(), name -> create(name, settings, clock));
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
}
