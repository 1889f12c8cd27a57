package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.policy.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value whose strings may hold {@code ${expression}}. A string that is one expression gives
 * that value with its type. What an expression gives is data, and is never expanded again.
 */
public final class Template {
  private static final String OPENING = "${";
  private static final int MAX_BRACES = 20;

  /** Text, and then perhaps an expression. */
  private record Part(String text, @Nullable Expression expression) {}

  private final JsonNode source;
  private final Map<String, List<Part>> parts = new LinkedHashMap<>();
  private final boolean literal;

  private Template(JsonNode source, boolean literal) {
    this.source = source;
    this.literal = literal;
  }

  public static Template of(JsonNode source) {
    Template template = new Template(source, false);
    template.compile(source);
    return template;
  }

  /** A value that stands for itself, whatever its strings hold. */
  public static Template literal(JsonNode value) {
    return new Template(value, true);
  }

  /** The value as it is written. */
  public JsonNode source() {
    return literal
        ? map(source, text -> TextNode.valueOf(text.replace(OPENING, "${'$'}{")))
        : source;
  }

  public Stream<Expression> expressions() {
    return parts.values().stream()
        .flatMap(List::stream)
        .flatMap(part -> Stream.ofNullable(part.expression()));
  }

  public JsonNode evaluate(Map<String, JsonNode> variables, Work work) {
    if (literal) {
      return source;
    }
    int[] size = {0};
    JsonNode value =
        map(
            source,
            text -> {
              JsonNode filled = fill(text, variables, work);
              size[0] += Values.weigh(filled);
              Values.requireSize(size[0] - 1L);
              return filled;
            });
    work.spend(Values.weigh(value));
    return value;
  }

  /** The value with a stand-in for each string that is known only in a run. */
  public JsonNode withUnknowns(JsonNode standIn) {
    return map(source, text -> parts.containsKey(text) ? standIn : TextNode.valueOf(text));
  }

  private JsonNode fill(String text, Map<String, JsonNode> variables, Work work) {
    List<Part> string = parts.getOrDefault(text, List.of(new Part(text, null)));
    StringBuilder filled = new StringBuilder();
    for (Part part : string) {
      filled.append(part.text());
      if (part.expression() != null) {
        JsonNode value = part.expression().evaluate(variables, work);
        if (string.size() == 1 && part.text().isEmpty()) {
          return value;
        }
        Values.requireSize(filled.append(Values.text(value)).length());
      }
    }
    return TextNode.valueOf(filled.toString());
  }

  private void compile(JsonNode value) {
    if (value.isTextual() && value.asText().contains(OPENING)) {
      parts.put(value.asText(), split(value.asText()));
    }
    value.forEach(this::compile);
  }

  private static List<Part> split(String text) {
    List<Part> string = new ArrayList<>();
    int from = 0;
    for (int open = text.indexOf(OPENING); open >= 0; open = text.indexOf(OPENING, from)) {
      from = addPart(text, from, open, string);
    }
    if (from < text.length()) {
      string.add(new Part(text.substring(from), null));
    }
    return string;
  }

  /** An expression may hold braces itself, so it ends at the first one that CEL can parse. */
  private static int addPart(String text, int from, int open, List<Part> string) {
    ExpressionException first = null;
    int close = text.indexOf('}', open);
    for (int tries = 0; close >= 0 && tries < MAX_BRACES; tries++) {
      String source = text.substring(open + OPENING.length(), close);
      try {
        string.add(new Part(text.substring(from, open), Expression.compile(source)));
        return close + 1;
      } catch (ExpressionException e) {
        if (Expression.parses(source)) {
          throw e;
        }
        first = first == null ? e : first;
        close = text.indexOf('}', close + 1);
      }
    }
    throw first != null
        ? first
        : new ExpressionException(Place.quote(text) + " has a ${ without its }");
  }

  private static JsonNode map(JsonNode value, Function<String, JsonNode> strings) {
    if (value.isObject()) {
      ObjectNode object = Values.JSON.createObjectNode();
      value
          .properties()
          .forEach(member -> object.set(member.getKey(), map(member.getValue(), strings)));
      return object;
    }
    if (value.isArray()) {
      return Values.JSON
          .createArrayNode()
          .addAll(value.valueStream().map(item -> map(item, strings)).toList());
    }
    return value.isTextual() ? strings.apply(value.asText()) : value;
  }
}
