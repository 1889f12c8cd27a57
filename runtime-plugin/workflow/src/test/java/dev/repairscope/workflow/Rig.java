package dev.repairscope.workflow;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Messages;
import dev.repairscope.testing.ScriptedModel;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shop, a scripted model and a policy. JSON is written with ` for ". */
final class Rig {
  static final String GOAL = "Charge and ship order A-17, of a pen and ink";
  static final String GET = "{`call`:`getOrder`,`args`:{`orderId`:`A-17`},`as`:`order`}";
  static final String STOCK = "{`call`:`inStock`,`args`:{`sku`:`pen`},`as`:`left`}";
  static final String ENOUGH = "{`check`:`left > 0`}";
  static final String CHARGE =
      "{`call`:`charge`,`args`:{`orderId`:`A-17`,`amount`:`${order.total}`},`as`:`receipt`}";
  static final String SHIP = "{`call`:`ship`,`args`:{`orderId`:`A-17`}}";
  static final String UNLOCK = "{`call`:`unlock`,`args`:{`orderId`:`A-17`}}";

  /** A refusal has no effect, whichever tool gives it. */
  static final String REFUSALS = "defaults: {failures: [{message: Refused, no-effect: true}]}\n";

  final Shop shop = new Shop();
  final ScriptedModel model = new ScriptedModel();
  final RepairScope.Builder scope =
      RepairScope.builder().sleeper(wait -> CompletableFuture.completedFuture(null));

  Rig(String policy) {
    scope.policy(Policy.parse(policy));
  }

  static String steps(String... steps) {
    return ScriptedModel.json("{`steps`:[" + String.join(",", steps) + "]}");
  }

  static String replace(int number, String... steps) {
    return "{`replace`:{`" + number + "`:[" + String.join(",", steps) + "]}}";
  }

  Rig replies(String... replies) {
    Stream.of(replies).map(ScriptedModel::json).forEach(model::says);
    return this;
  }

  Workflows workflows() {
    return Workflows.builder(scope.build()).chatModel(model).tools(shop).build();
  }

  /** Runs what the model's first reply plans. */
  WorkflowResult plan() {
    return workflows().run(GOAL);
  }

  WorkflowResult run(String workflow) {
    return workflows().run(GOAL, Workflow.parse(workflow), Map.of("secret", "hunter2"));
  }

  String prompts() {
    return model.requests().stream()
        .flatMap(request -> request.messages().stream())
        .map(Messages::textOf)
        .collect(Collectors.joining("\n"));
  }

  String lastPrompt() {
    return model.lastRequest().messages().stream()
        .map(Messages::textOf)
        .collect(Collectors.joining("\n"));
  }
}
