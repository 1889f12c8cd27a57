package dev.repairscope.workflow;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.SocketTimeoutException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tools that log each execution, and fail as a test tells them to. */
final class Shop {
  final List<String> log = new ArrayList<>();
  final Deque<Integer> stock = new ArrayDeque<>(List.of(5));
  private final Map<String, Deque<Optional<RuntimeException>>> faults = new HashMap<>();

  record Line(String sku, int quantity, BigDecimal price) {}

  record Order(String id, BigDecimal total, String note, List<Line> lines) {}

  Shop failing(String tool, RuntimeException... errors) {
    faults
        .computeIfAbsent(tool, unused -> new ArrayDeque<>())
        .addAll(Stream.of(errors).map(Optional::of).toList());
    return this;
  }

  Shop passing(String tool) {
    faults.computeIfAbsent(tool, unused -> new ArrayDeque<>()).add(Optional.empty());
    return this;
  }

  static RuntimeException timeout() {
    return new UncheckedIOException(new SocketTimeoutException("Read timed out"));
  }

  static RuntimeException refused() {
    return new IllegalStateException("Refused: the account is locked");
  }

  List<String> calls(String tool) {
    return log.stream().filter(call -> call.startsWith(tool + " ")).toList();
  }

  @Tool
  @ToolEffect(Effect.READ)
  Order getOrder(String orderId) {
    run("getOrder", orderId);
    return new Order(
        orderId,
        new BigDecimal("59.970"),
        "${input.secret}",
        List.of(new Line("pen", 3, new BigDecimal("19.99")), new Line("ink", 1, BigDecimal.TEN)));
  }

  @Tool
  @ToolEffect(Effect.READ)
  int inStock(String sku) {
    run("inStock", sku);
    return stock.size() > 1 ? stock.remove() : stock.element();
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  String charge(String orderId, BigDecimal amount) {
    run("charge", orderId + " " + amount.stripTrailingZeros().toPlainString());
    return "007";
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  String ship(String orderId) {
    run("ship", orderId);
    return "parcel-9";
  }

  @Tool
  @ToolEffect(Effect.IDEMPOTENT)
  String unlock(String orderId) {
    run("unlock", orderId);
    return "unlocked";
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  String courier(String orderId) {
    run("courier", orderId);
    return "parcel-10";
  }

  private void run(String tool, String arguments) {
    log.add(tool + " " + arguments);
    Optional<RuntimeException> fault = faults.getOrDefault(tool, new ArrayDeque<>()).poll();
    if (fault != null && fault.isPresent()) {
      throw fault.get();
    }
  }
}
