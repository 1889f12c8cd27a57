package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.plan.Action.Ask;
import dev.repairscope.workflow.internal.plan.Action.Assign;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.Check;
import dev.repairscope.workflow.internal.plan.Action.Conclude;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import java.util.List;

/** Writes steps as the JSON that {@link StepReader} reads back. */
public final class StepWriter {
  private StepWriter() {}

  public static ObjectNode workflow(List<Step> steps) {
    return workflow(Definition.of(steps));
  }

  public static ObjectNode workflow(Definition workflow) {
    ObjectNode json = Values.JSON.createObjectNode().put("version", StepReader.VERSION);
    putIfGiven(json, "name", workflow.name());
    putIfGiven(json, "description", workflow.description());
    if (workflow.inputs() != null) {
      ObjectNode inputs = json.putObject("inputs");
      workflow
          .inputs()
          .forEach(
              (name, input) ->
                  putIfGiven(
                      inputs.putObject(name).put("type", input.type().toString()),
                      "description",
                      input.description()));
    }
    return json.set("steps", steps(workflow.steps()));
  }

  private static void putIfGiven(ObjectNode json, String key, String text) {
    if (!text.isEmpty()) {
      json.put(key, text);
    }
  }

  public static ArrayNode steps(List<Step> steps) {
    return Values.JSON.createArrayNode().addAll(steps.stream().map(StepWriter::step).toList());
  }

  /** Whether two steps say the same, wherever they were written. */
  public static boolean same(Step one, Step other) {
    return ArgumentJson.canonical(step(one)).equals(ArgumentJson.canonical(step(other)))
        && List.copyOf(one.outputs()).equals(List.copyOf(other.outputs()));
  }

  public static ObjectNode step(Step step) {
    ObjectNode json = Values.JSON.createObjectNode();
    if (step.condition() != null) {
      json.put("if", step.condition().source());
    }
    Action action = step.action();
    if (action instanceof Invoke call) {
      json.put("call", call.tool()).set("args", call.arguments().source());
      if (call.as() != null) {
        json.put("as", call.as());
      }
      if (!call.onError().isEmpty()) {
        json.set("on-error", steps(call.onError()));
      }
    } else if (action instanceof Assign assign) {
      ObjectNode values = json.putObject("set");
      assign.values().forEach((name, value) -> values.set(name, value.source()));
    } else if (action instanceof Ask ask) {
      json.set("ask", ask.question().source());
      json.put("type", ask.type().toString()).put("as", ask.as());
    } else if (action instanceof Check check) {
      json.put("check", check.condition().source());
      if (check.message() != null) {
        json.set("message", check.message().source());
      }
    } else if (action instanceof Branch branch) {
      json.set("then", steps(branch.then()));
      if (!branch.otherwise().isEmpty()) {
        json.set("else", steps(branch.otherwise()));
      }
    } else if (action instanceof ForEach loop) {
      JsonNode items = loop.items().source();
      json.put("for", loop.item()).set("in", items);
      if (loop.max() != (items.isArray() ? items.size() : StepReader.DEFAULT_PASSES)) {
        json.put("max", loop.max());
      }
      putBody(step, json);
    } else if (action instanceof Repeat loop) {
      putBody(step, json.put("repeat", loop.times()));
    } else if (action instanceof Conclude answer) {
      json.set("answer", answer.text().source());
    }
    return json;
  }

  private static void putBody(Step loop, ObjectNode json) {
    Expression until = loop.until();
    if (until != null) {
      json.put("until", until.source());
    }
    json.set("do", steps(loop.children()));
  }
}
