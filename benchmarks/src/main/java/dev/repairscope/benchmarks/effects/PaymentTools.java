package dev.repairscope.benchmarks.effects;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.exception.HttpException;
import dev.repairscope.CurrentCall;
import dev.repairscope.Policy;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The agent's tools: a plain HTTP client of the payment service. */
final class PaymentTools {
  /** The status of a reply that stands for none, so that no run has to wait for a real timeout. */
  static final int TIMED_OUT = 599;

  private final int port;
  private final Retry retry;

  PaymentTools(int port, int attempts) {
    this.port = port;
    // No fault of the service lasts, so a retry gains nothing by waiting.
    this.retry =
        Retry.of(
            "pay", RetryConfig.custom().maxAttempts(attempts).waitDuration(Duration.ZERO).build());
  }

  /** The policy under test, with one further setting for {@code pay}. */
  static Policy keyed(String setting) {
    return Policy.parse(
        "tools:\n  getPayment: {effect: read}\n  pay: {effect: write, key: [orderId], atomic: true, "
            + setting
            + "}");
  }

  static String verify(Duration settle) {
    return "verify: {call: getPayment, arguments: {orderId: '${args.orderId}'}, done: '%s', not-done: '%s', settle: %ds}"
        .formatted(Charges.PAID, Charges.NO_PAYMENT, settle.toSeconds());
  }

  @Tool("Charges the customer for an order")
  String pay(
      String orderId,
      int cents,
      @P(value = "A note for the customer", required = false) @Nullable String memo)
      throws Exception {
    String path = "/payments/" + orderId + "?key=" + CurrentCall.idempotencyKey().orElse("");
    return retry.executeCallable(() -> send("POST", path));
  }

  @Tool("Looks up the payment of an order")
  String getPayment(String orderId) throws IOException {
    return send("GET", "/payments/" + orderId);
  }

  private String send(String method, String path) throws IOException {
    Loopback.Reply reply = Loopback.send(port, method, path);
    if (reply.status() == TIMED_OUT) {
      throw new SocketTimeoutException("Read timed out");
    }
    if (reply.status() != 200) {
      throw new HttpException(reply.status(), reply.body());
    }
    return reply.body();
  }
}
