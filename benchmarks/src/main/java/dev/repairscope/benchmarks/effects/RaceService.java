package dev.repairscope.benchmarks.effects;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Hands each order to four callers at the same moment, so that they race for it, and charges
 * whatever it is sent.
 */
final class RaceService implements HttpHandler {
  private static final int RACERS = 4;
  private static final long SLOWEST_NANOS = Duration.ofMillis(150).toNanos();

  final Charges charges;

  private final int orders;
  private int callers;
  private int allowed;

  RaceService(int orders) {
    this.orders = orders;
    this.charges = new Charges(orders);
  }

  /** Lets the orders below this one be handed out. */
  synchronized void allow(int order) {
    allowed = order;
    notifyAll();
  }

  /** Whether every order that was allowed has been handed out. */
  synchronized boolean isWaiting() {
    return callers >= allowed * RACERS;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    if (exchange.getRequestURI().getPath().equals("/next")) {
      int order = nextOrder();
      Loopback.reply(exchange, order < orders ? 200 : 410, String.valueOf(order));
    } else if (exchange.getRequestMethod().equals("POST")) {
      // The pauses let a kill land on either side of the charge.
      pause();
      charges.charge(Charges.order(exchange));
      pause();
      Loopback.reply(exchange, 200, Charges.receipt(Charges.order(exchange)));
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
      while (order < orders && (order >= allowed || order >= callers / RACERS)) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("the race is over");
    }
    return order;
  }

  private static void pause() {
    LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(SLOWEST_NANOS));
  }
}
