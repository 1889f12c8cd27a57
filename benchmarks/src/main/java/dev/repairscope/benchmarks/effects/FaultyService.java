package dev.repairscope.benchmarks.effects;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.repairscope.benchmarks.simulated.Dice;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

/** A payment service that fails in every way that a client can meet. */
final class FaultyService implements HttpHandler {
  static final Duration SETTLE = Duration.ofSeconds(5);
  static final int FAILED_LOOK_UPS_PERCENT = 5;

  private static final Duration LATENCY = Duration.ofMillis(50);
  private static final Duration CLIENT_TIMEOUT = Duration.ofSeconds(2);

  private final Scenario scenario;
  private final Dice dice;
  private final SimulatedTime time;
  private final Charges charges;
  private final int[] payments;
  private final int[] lookUps;
  private final Set<String> keys = new HashSet<>();
  private final PriorityQueue<Request> underWay =
      new PriorityQueue<>(Comparator.comparing(Request::arrival));

  private record Request(Instant arrival, int order, String key) {}

  FaultyService(Scenario scenario, int orders, Dice dice, SimulatedTime time) {
    this.scenario = scenario;
    this.dice = dice;
    this.time = time;
    charges = new Charges(orders);
    payments = new int[orders];
    lookUps = new int[orders];
  }

  @Override
  public synchronized void handle(HttpExchange exchange) throws IOException {
    deliverUntil(time.instant());
    time.pass(LATENCY);
    int order = Charges.order(exchange);
    if (exchange.getRequestMethod().equals("POST")) {
      pay(exchange, order, dice.about("pay", order, payments[order]++));
    } else if (100 * dice.about("look up", order, lookUps[order]++).roll()
        < FAILED_LOOK_UPS_PERCENT) {
      Loopback.reply(exchange, 503, "Service unavailable");
    } else {
      charges.answerLookUp(exchange);
    }
  }

  /** The charges once every late request has arrived. */
  synchronized Charges finish() {
    deliverUntil(Instant.MAX);
    return charges;
  }

  private void pay(HttpExchange exchange, int order, Dice luck) throws IOException {
    String key = exchange.getRequestURI().getQuery();
    switch (Fault.at(luck.roll())) {
      case DROPPED -> {
        // An exchange that ends with no reply closes its connection.
      }
      case REPLY_LOST -> charge(order, key);
      case LATE -> {
        time.pass(CLIENT_TIMEOUT);
        underWay.add(
            new Request(
                time.instant().plus(scenario.lateness(luck.about("lateness").roll())), order, key));
        Loopback.reply(exchange, PaymentTools.TIMED_OUT, "No reply");
      }
      case TOO_MANY -> Loopback.reply(exchange, 429, "Too many requests");
      case UNAVAILABLE -> Loopback.reply(exchange, 503, "Service unavailable");
      case SERVER_ERROR -> {
        charge(order, key);
        Loopback.reply(exchange, 500, "Internal server error");
      }
      case NONE -> {
        charge(order, key);
        Loopback.reply(exchange, 200, Charges.receipt(order));
      }
    }
  }

  private void deliverUntil(Instant now) {
    while (!underWay.isEmpty() && !underWay.element().arrival().isAfter(now)) {
      Request request = underWay.remove();
      charge(request.order(), request.key());
    }
  }

  private void charge(int order, String key) {
    if (scenario != Scenario.LATER_WITH_IDEMPOTENCY_KEYS || keys.add(key)) {
      charges.charge(order);
    }
  }
}
