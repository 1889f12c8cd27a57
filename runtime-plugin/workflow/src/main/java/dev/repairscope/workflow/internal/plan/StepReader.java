package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlNode;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.ExpressionException;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.plan.Action.Ask;
import dev.repairscope.workflow.internal.plan.Action.Assign;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.Check;
import dev.repairscope.workflow.internal.plan.Action.Conclude;
import dev.repairscope.workflow.internal.plan.Action.ForEach;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Action.Repeat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the workflow format. What needs the tools, or the other steps, is left to the validator.
 */
public final class StepReader {
  public static final int VERSION = 1;
  public static final int MAX_STEPS = 1_000;
  static final int DEFAULT_PASSES = 100;
  private static final int MAX_PASSES = 10_000;

  /** The keys of each kind of step, with the one that names the kind first. */
  private static final List<List<String>> KINDS =
      List.of(
          List.of("call", "args", "as", "on-error", "if"),
          List.of("set", "if"),
          List.of("ask", "type", "as", "if"),
          List.of("check", "message", "if"),
          List.of("then", "else", "if"),
          List.of("for", "in", "max", "until", "do", "if"),
          List.of("repeat", "until", "do", "if"),
          List.of("answer"));

  private int steps;

  /** Reads a whole workflow. */
  public static Definition workflow(String text, String source) {
    return workflow(Documents.read(text, source));
  }

  public static Definition workflow(YamlNode document) {
    Fields fields = new Fields(document, "the workflow");
    if (fields.has("version") && !fields.text("version").matches(VERSION + "(\\.0)?")) {
      throw Documents.fault(
          fields.get("version").place(),
          "version is "
              + Place.quote(fields.text("version"))
              + ", but this release reads version "
              + VERSION);
    }
    fields.allow(List.of("version", "name", "description", "inputs", "steps", "answer"));
    List<Step> steps = new ArrayList<>(new StepReader().steps(fields.get("steps")));
    fields
        .find("answer")
        .ifPresent(
            answer -> steps.add(new Step(answer.place(), null, new Conclude(prose(answer)))));
    if (steps.isEmpty()) {
      throw fields.fault("the workflow has no steps and no answer");
    }
    Map<String, Definition.Input> inputs =
        fields.find("inputs").map(StepReader::inputs).orElse(null);
    if (inputs != null) {
      Validator.requireInputs(steps, inputs.keySet());
    }
    return new Definition(
        fields.find("name").orElse(document).place(),
        label(fields, "name"),
        label(fields, "description"),
        inputs,
        List.copyOf(steps));
  }

  private static String label(Fields fields, String key) {
    return fields
        .find(key)
        .filter(YamlNode.Scalar.class::isInstance)
        .map(unused -> fields.text(key))
        .orElse("");
  }

  /** An input may be given as its type alone. */
  private static Map<String, Definition.Input> inputs(YamlNode node) {
    if (!(node instanceof YamlNode.Mapping mapping)) {
      throw Documents.fault(
          node.place(),
          "inputs is " + node.describe() + "; write name: {type: string, description: ...}");
    }
    Map<String, Definition.Input> inputs = new LinkedHashMap<>();
    for (YamlNode.Entry entry : mapping.entries()) {
      YamlNode block =
          entry.value() instanceof YamlNode.Scalar type
              ? new YamlNode.Mapping(
                  List.of(new YamlNode.Entry("type", type, entry.place(), false)), entry.place())
              : entry.value();
      Fields fields = new Fields(block, "the input " + Place.quote(entry.key()));
      fields.allow(List.of("type", "description"));
      inputs.put(entry.key(), new Definition.Input(type(fields), label(fields, "description")));
    }
    return Collections.unmodifiableMap(inputs);
  }

  /** A list of steps, or one step in place of a list of one. */
  public List<Step> steps(YamlNode node) {
    return node instanceof YamlNode.Sequence list
        ? list.items().stream().map(this::step).toList()
        : List.of(step(node));
  }

  private Step step(YamlNode node) {
    Fields fields = new Fields(node, "a step");
    if (++steps > MAX_STEPS) {
      throw fields.fault("there are more steps than the limit of " + MAX_STEPS);
    }
    List<List<String>> kinds = KINDS.stream().filter(keys -> fields.has(keys.get(0))).toList();
    if (kinds.size() != 1) {
      fields.allow(KINDS.stream().flatMap(List::stream).distinct().toList());
      throw fields.fault(
          "a step needs exactly one of "
              + String.join(", ", KINDS.stream().map(keys -> keys.get(0)).toList()));
    }
    fields.allow(kinds.get(0));
    Expression condition = fields.has("if") || fields.has("then") ? condition(fields, "if") : null;
    return new Step(node.place(), condition, action(kinds.get(0).get(0), fields));
  }

  private Action action(String kind, Fields fields) {
    Expression until = fields.has("until") ? condition(fields, "until") : null;
    return switch (kind) {
      case "call" ->
          new Invoke(
              fields.text("call"),
              fields
                  .find("args")
                  .map(StepReader::arguments)
                  .orElseGet(() -> Template.of(Values.JSON.createObjectNode())),
              fields.has("as") ? name(fields, "as") : null,
              fields.has("on-error") ? onError(fields) : List.of());
      case "set" -> assignment(fields.get("set"));
      case "ask" -> new Ask(prose(fields.get("ask")), type(fields), name(fields, "as"));
      case "check" ->
          new Check(
              condition(fields, "check"),
              fields.find("message").map(StepReader::prose).orElse(null));
      case "then" ->
          new Branch(
              steps(fields.get("then")), fields.find("else").map(this::steps).orElse(List.of()));
      case "for" -> forEach(fields, until);
      case "repeat" ->
          new Repeat(fields.count("repeat", MAX_PASSES), until, steps(fields.get("do")));
      default -> new Conclude(prose(fields.get("answer")));
    };
  }

  private List<Step> onError(Fields fields) {
    List<Step> handler = steps(fields.get("on-error"));
    if (handler.isEmpty()) {
      throw fields.fault(
          "on-error has no steps; to go on without any, write one such as set: {skipped: true}");
    }
    return handler;
  }

  private ForEach forEach(Fields fields, @Nullable Expression until) {
    YamlNode in = fields.get("in");
    Template items =
        in instanceof YamlNode.Sequence
            ? template(in)
            : at(
                in, () -> Template.of(TextNode.valueOf("${" + unwrapped(fields.text("in")) + "}")));
    int listed = items.source().size();
    int max =
        fields.has("max")
            ? fields.count("max", MAX_PASSES)
            : in instanceof YamlNode.Sequence ? Math.min(listed, MAX_PASSES) : DEFAULT_PASSES;
    if (listed > max) {
      throw fields.fault("the loop lists " + listed + " items, more than its max of " + max);
    }
    return new ForEach(name(fields, "for"), items, max, until, steps(fields.get("do")));
  }

  /** The arguments of a call. */
  public static Template arguments(YamlNode node) {
    if (!(node instanceof YamlNode.Mapping)) {
      throw Documents.fault(
          node.place(), "args is " + node.describe() + "; write each argument as name: value");
    }
    return template(node);
  }

  private static Assign assignment(YamlNode node) {
    if (!(node instanceof YamlNode.Mapping mapping)) {
      throw Documents.fault(node.place(), "set is " + node.describe() + "; write name: value");
    }
    Map<String, Template> values = new LinkedHashMap<>();
    mapping
        .entries()
        .forEach(entry -> values.put(name(entry.key(), entry.place()), template(entry.value())));
    return new Assign(Collections.unmodifiableMap(values));
  }

  private static ValueType type(Fields fields) {
    String written = fields.find("type").isPresent() ? fields.text("type") : "string";
    return Arrays.stream(ValueType.values())
        .filter(type -> type.name().equalsIgnoreCase(written.equals("array") ? "list" : written))
        .findFirst()
        .orElseThrow(
            () ->
                fields.fault(
                    "type is "
                        + Place.quote(written)
                        + "; allowed: one of "
                        + List.of(ValueType.values())));
  }

  private static String name(Fields fields, String key) {
    return name(fields.text(key), fields.get(key).place());
  }

  private static String name(String name, Place place) {
    if (!Expression.isName(name)) {
      throw Documents.fault(
          place,
          Place.quote(name)
              + " cannot name a value; use letters, digits and _, and no word of CEL's own such as in, list or type");
    }
    return name;
  }

  /** The interpreter also uses a condition's negation, which must not fail in mid-run. */
  private static Expression condition(Fields fields, String key) {
    return at(
        fields.get(key),
        () -> {
          Expression condition = Expression.compile(unwrapped(fields.text(key)));
          condition.negated();
          return condition;
        });
  }

  private static String unwrapped(String text) {
    return text.startsWith("${") && text.endsWith("}")
        ? text.substring(2, text.length() - 1)
        : text;
  }

  private static Template template(YamlNode node) {
    return at(node, () -> Template.of(node.toJson()));
  }

  /** A text for a person or a model, which needs no line break at its end. */
  private static Template prose(YamlNode node) {
    return node instanceof YamlNode.Scalar text && text.block()
        ? at(node, () -> Template.of(TextNode.valueOf(text.text().stripTrailing())))
        : template(node);
  }

  private static <T> T at(YamlNode node, Supplier<T> compile) {
    try {
      return compile.get();
    } catch (ExpressionException e) {
      throw Documents.fault(node.place(), String.valueOf(e.getMessage()));
    }
  }
}
