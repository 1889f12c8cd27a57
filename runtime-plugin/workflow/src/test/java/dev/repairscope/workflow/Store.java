package dev.repairscope.workflow;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An order is locked until it is unlocked. */
final class Store {
  static final String FULFIL =
      """
      name: fulfil
      description: Charges and ships an order.
      inputs:
        orderId: {type: string, description: Such as A-17}
      steps:
        - {call: getOrder, args: {orderId: '${input.orderId}'}, as: order}
        - {call: charge, args: {orderId: '${order.id}', amount: '${order.total}'}}
        - {call: ship, args: {orderId: '${order.id}'}}
        - {call: notify, args: {text: Shipped}}
      answer: Order ${order.id} is on its way.
      """;

  record Order(String id, BigDecimal total) {}

  final List<String> log = new CopyOnWriteArrayList<>();
  boolean locked;
  RuntimeException notifyFails;

  @Tool
  @ToolEffect(Effect.READ)
  Order getOrder(String orderId) {
    return new Order(orderId, new BigDecimal("10.25"));
  }

  @Tool
  String charge(@ToolMemoryId String user, String orderId, BigDecimal amount) {
    log.add("charge " + user + " " + amount);
    return "paid";
  }

  @CompensateFor("charge")
  void refund(@ToolMemoryId String user, String orderId, BigDecimal amount) {
    log.add("refund " + amount);
  }

  @CompensateFor("unlock")
  void lock(String orderId) {
    log.add("lock");
  }

  @Tool
  String ship(String orderId) {
    if (locked) {
      throw Shop.refused();
    }
    log.add("ship");
    return "parcel-9";
  }

  @Tool
  String unlock(String orderId) {
    locked = false;
    log.add("unlock");
    return "unlocked";
  }

  @Tool
  String notify(String text) {
    if (notifyFails != null) {
      throw notifyFails;
    }
    log.add("notify");
    return "sent";
  }
}
