package dev.repairscope.benchmarks.effects;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Hands each order to four callers at the same moment, so that they race for it, and charges
 * whatever it is sent.
 */
final class RaceService implements HttpHandler {
  private static final int RACERS = 4;
  private static final long SLOWEST_MILLIS = 20;

  final Charges charges;

  private final int orders;
  private int callers;
  private boolean paused = true;
  private final AtomicReference<@Nullable Trap> trap = new AtomicReference<>();

  private record Trap(int fromOrder, boolean afterCharge, CompletableFuture<String> caught) {}

  RaceService(int orders) {
    this.orders = orders;
    this.charges = new Charges(orders);
  }

  synchronized void setPaused(boolean paused) {
    this.paused = paused;
    notifyAll();
  }

  /** Leaves the next payment from this order on unanswered, and gives the name of its sender. */
  CompletableFuture<String> catchPayment(int fromOrder, boolean afterCharge) {
    CompletableFuture<String> caught = new CompletableFuture<>();
    trap.set(new Trap(fromOrder, afterCharge, caught));
    return caught;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    if (exchange.getRequestURI().getPath().equals("/next")) {
      int order = nextOrder();
      Loopback.reply(exchange, order < orders ? 200 : 410, String.valueOf(order));
    } else if (exchange.getRequestMethod().equals("POST")) {
      pay(exchange, Charges.order(exchange));
    } else {
      charges.answerLookUp(exchange);
    }
  }

  private synchronized int nextOrder() throws InterruptedIOException {
    int order = callers++ / RACERS;
    if (callers % RACERS == 0) {
      notifyAll();
    }
    try {
      while (order < orders && (paused || order >= callers / RACERS)) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the race is over");
    }
    return order;
  }

  private void pay(HttpExchange exchange, int order) throws IOException {
    Trap set = trap.get();
    try {
      if (set != null && order >= set.fromOrder && trap.compareAndSet(set, null)) {
        if (set.afterCharge) {
          charges.charge(order);
        }
        set.caught.complete(exchange.getRequestHeaders().getFirst("User-Agent"));
        Thread.sleep(Long.MAX_VALUE);
      }
      Thread.sleep(ThreadLocalRandom.current().nextLong(SLOWEST_MILLIS));
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the race is over");
    }
    charges.charge(order);
    Loopback.reply(exchange, 200, Charges.receipt(order));
  }
}
