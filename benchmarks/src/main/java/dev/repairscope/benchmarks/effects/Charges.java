package dev.repairscope.benchmarks.effects;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * What a payment service has charged for each order, which is the truth that results are held to.
 */
final class Charges {
  static final String PAID = "\"state\":\"paid\"";
  static final String NO_PAYMENT = "No payment";

  private final AtomicIntegerArray counts;

  Charges(int orders) {
    counts = new AtomicIntegerArray(orders);
  }

  /** The order in a request for {@code /payments/ORD-7}. */
  static int order(HttpExchange exchange) {
    String path = exchange.getRequestURI().getPath();
    return Integer.parseInt(path.substring(path.lastIndexOf('-') + 1));
  }

  static String receipt(int order) {
    return "{\"orderId\":\"ORD-" + order + "\"," + PAID + "}";
  }

  void charge(int order) {
    counts.incrementAndGet(order);
  }

  int of(int order) {
    return counts.get(order);
  }

  void answerLookUp(HttpExchange exchange) throws IOException {
    int order = order(exchange);
    if (of(order) > 0) {
      Loopback.reply(exchange, 200, receipt(order));
    } else {
      Loopback.reply(exchange, 404, NO_PAYMENT + " for ORD-" + order);
    }
  }
}
