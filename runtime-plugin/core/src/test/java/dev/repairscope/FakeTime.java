package dev.repairscope;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clock that a sleeper moves at once. */
public final class FakeTime extends Clock implements Sleeper {
  public final List<Duration> waits = new CopyOnWriteArrayList<>();
  private Instant now = Instant.parse("2026-01-05T10:00:00Z");

  synchronized void pass(Duration duration) {
    now = now.plus(duration);
  }

  @Override
  public CompletableFuture<Void> after(Duration duration) {
    waits.add(duration);
    pass(duration);
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public synchronized Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }
}
