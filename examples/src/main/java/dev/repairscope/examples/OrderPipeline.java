package dev.repairscope.examples;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.Workflow;
import dev.repairscope.workflow.Workflows;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.SocketTimeoutException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * One workflow takes two orders. The first fails after its payment, and the model would start over
 * and pay again. The second loses the payment's answer.
 */
public final class OrderPipeline {
  private static final String WORKFLOW =
      """
      version: 1
      steps:
        - call: getOrder
          args: {orderId: "${input.orderId}"}
          as: order
        - check: order.total <= 500
          message: ${order.total} euros is too much to charge unattended
        - for: sku
          in: order.skus
          max: 20
          do:
            - call: reserve
              args: {orderId: "${order.id}", sku: "${sku}"}
        - call: charge
          args: {orderId: "${order.id}", euros: "${order.total}"}
          as: receipt
        - call: ship
          args: {orderId: "${order.id}"}
          as: parcel
      answer: Order ${order.id} is paid (${receipt}) and on its way as ${parcel}.
      """;

  private static final String POLICY =
      """
      tools:
        getOrder: {effect: read}
        reserve: {effect: idempotent}
        printLabel: {effect: idempotent}
        charge: {effect: write, frozen: [orderId, euros]}
        ship:
          effect: write
          max-tier: full
          frozen: [orderId]
          may-call: [printLabel]
          failures:
            - {message: has no label, kind: state, no-effect: true}
      """;

  private OrderPipeline() {}

  record Order(String id, BigDecimal total, List<String> skus) {}

  static final class Shop {
    private final Map<String, Integer> charges = new TreeMap<>();
    private final Set<String> labelled = new HashSet<>();

    @Tool("Looks up an order")
    Order getOrder(String orderId) {
      return new Order(orderId, new BigDecimal("59.97"), List.of("pen", "ink"));
    }

    @Tool("Sets an item aside for an order")
    String reserve(String orderId, String sku) {
      return sku + " is reserved for " + orderId;
    }

    @Tool("Charges the customer's card")
    String charge(String orderId, BigDecimal euros) throws IOException {
      charges.merge(orderId, 1, Integer::sum);
      if (orderId.equals("B-18")) {
        throw new SocketTimeoutException("Read timed out");
      }
      return euros + " euros";
    }

    @Tool("Prints an order's shipping label")
    String printLabel(String orderId) {
      labelled.add(orderId);
      return "Printed";
    }

    @Tool("Hands an order to the carrier")
    String ship(String orderId) {
      if (!labelled.contains(orderId)) {
        throw new IllegalStateException("The parcel has no label");
      }
      return "parcel-9";
    }
  }

  public static void main(String[] arguments) {
    String charge = "{`call`: `charge`, `args`: {`orderId`: `A-17`, `euros`: 59.97}}";
    String label = "{`call`: `printLabel`, `args`: {`orderId`: `A-17`}}";
    String ship = "{`call`: `ship`, `args`: {`orderId`: `A-17`}, `as`: `parcel`}";
    ScriptedModel script =
        new ScriptedModel().says(patch(charge, label, ship)).says(patch(label, ship));
    Shop shop = new Shop();
    RepairScope scope =
        RepairScope.builder().policy(Policy.parse(POLICY)).listener(new Narrator()).build();
    Workflows workflows =
        Workflows.builder(scope).chatModel(ExampleModel.orScripted(script)).tools(shop).build();
    Workflow pipeline = Workflow.parse(WORKFLOW);

    for (String order : List.of("A-17", "B-18")) {
      System.out.println("Order " + order);
      System.out.println(
          workflows.run("Charge and ship order " + order, pipeline, Map.of("orderId", order)));
    }
    System.out.println("Charges made: " + shop.charges);
  }

  /** Replaces the step that ships, which is the eighth to be reached. */
  private static String patch(String... steps) {
    return ScriptedModel.json("{`replace`: {`8`: [" + String.join(", ", steps) + "]}}");
  }
}
