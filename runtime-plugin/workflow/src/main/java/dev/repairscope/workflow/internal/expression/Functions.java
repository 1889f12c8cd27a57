package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.node.NullNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.common.CelValidationException;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The functions of expressions. Those that touch no amount and no collection are run by CEL itself.
 */
final class Functions {
  private static final Set<String> SEARCHES = Set.of("contains", "indexOf", "split", "replace");
  private static final Map<String, CelRuntime.Program> PROGRAMS = new ConcurrentHashMap<>();

  private Functions() {}

  static Object apply(String name, boolean method, List<Object> operands, Meter meter) {
    Object first = operands.get(0);
    Object own =
        switch (name) {
          case "dyn" -> first;
          case "type" -> new Evaluation.TypeName(Views.typeOf(first));
          case "size" ->
              first instanceof List<?> list
                  ? Exact.of(list.size())
                  : first instanceof Map<?, ?> map ? Exact.of(map.size()) : null;
          case "join" ->
              first instanceof List<?> list && operands.get(1) instanceof String separator
                  ? meter.built(join(list, separator))
                  : null;
          case "int", "uint", "double", "string", "round" -> convert(name, operands, meter);
          case "timestamp", "duration" -> Times.read(name, first).orElse(null);
          default -> null;
        };
    return own != null
        ? own
        : onText(name, method, operands.stream().map(Views::asWritten).toList(), meter);
  }

  private static @Nullable Object convert(String name, List<Object> operands, Meter meter) {
    Object value = operands.get(0);
    if (name.equals("string")) {
      return value instanceof Exact || value instanceof Map || value instanceof List
          ? Values.text(Views.toJson(meter.built(value)))
          : null;
    }
    if (!((value instanceof String text && !name.equals("round") ? Exact.parse(text) : value)
        instanceof Exact number)) {
      return null;
    }
    meter.spend((long) number.length() * Meter.NODE);
    if (name.equals("double")) {
      return number.asDouble();
    }
    if (name.equals("round")) {
      return operands.get(1) instanceof Exact places
          ? number.rounded(places.asLong(), RoundingMode.HALF_UP)
          : null;
    }
    Exact whole = number.rounded(0, RoundingMode.DOWN);
    if ((value instanceof String && whole.compareTo(number) != 0)
        || (name.equals("uint") && number.dividend().signum() < 0)) {
      throw new ExpressionException(Views.describe(value) + " is no " + name);
    }
    return whole;
  }

  private static Object onText(String name, boolean method, List<Object> operands, Meter meter) {
    meter.spend(10 * Meter.NODE + operands.stream().mapToLong(Values::weigh).sum());
    if (operands.get(0) instanceof String text) {
      if (name.equals("json")) {
        return Views.of(
            Values.parse(text)
                .orElseThrow(() -> new ExpressionException(Views.describe(text) + " is no JSON")));
      }
      if (operands.size() > 1 && operands.get(1) instanceof String sought) {
        if (name.equals("matches") || name.equals("find")) {
          return match(name, text, sought, meter);
        }
        meter.spend(SEARCHES.contains(name) ? (long) text.length() * sought.length() / 8 : 0);
        if (name.equals("replace") && operands.get(2) instanceof String replacement) {
          return meter.built(replace(text, sought, replacement));
        }
      }
    }
    return meter.built(byCel(name, method, operands));
  }

  /** {@code find} gives the first match, or its first group if it has one, or the empty text. */
  private static Object match(String name, String text, String regex, Meter meter) {
    Pattern pattern = Dialect.pattern(regex);
    meter.spend((text.length() + 10L * Meter.NODE) * pattern.programSize());
    Matcher match = pattern.matcher(text);
    if (name.equals("matches")) {
      return match.find();
    }
    return match.find()
        ? Objects.requireNonNullElse(match.group(Math.min(1, match.groupCount())), "")
        : "";
  }

  private static String replace(String text, String sought, String replacement) {
    if (sought.isEmpty()) {
      throw new ExpressionException("it replaces the empty text");
    }
    long places = ((long) text.length() - text.replace(sought, "").length()) / sought.length();
    Values.requireSize(text.length() + places * (replacement.length() - sought.length()));
    return text.replace(sought, replacement);
  }

  private static String join(List<?> items, String separator) {
    Values.requireSize((long) items.size() * separator.length() + Values.weigh(items));
    return items.stream()
        .map(item -> Values.text(Views.toJson(item)))
        .collect(Collectors.joining(separator));
  }

  private static Object byCel(String name, boolean method, List<Object> operands) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Object operand : operands) {
      if (operand instanceof Map || operand instanceof List || operand instanceof NullNode) {
        throw misfit(name, operands, "");
      }
      values.put("a" + values.size(), operand instanceof Exact number ? number.asLong() : operand);
    }
    try {
      Object result = program(name, method, List.copyOf(values.keySet())).eval(values);
      return result instanceof Long number ? Exact.of(number) : result;
    } catch (CelValidationException | CelEvaluationException e) {
      throw misfit(name, operands, e.getCause() == null ? "" : ": " + e.getCause().getMessage());
    }
  }

  private static CelRuntime.Program program(String name, boolean method, List<String> operands)
      throws CelValidationException, CelEvaluationException {
    String source =
        name.contains("_")
            ? name.replace("%", "%%").replace("_", " %s ").formatted(operands.toArray())
            : (method ? "a0." : "")
                + name
                + "("
                + String.join(",", operands.subList(method ? 1 : 0, operands.size()))
                + ")";
    CelRuntime.Program program = PROGRAMS.get(source);
    if (program == null) {
      program =
          Dialect.CEL.createProgram(Dialect.check(Dialect.CEL.parse(source).getAst(), operands));
      PROGRAMS.put(source, program);
    }
    return program;
  }

  private static ExpressionException misfit(String name, List<Object> operands, String cause) {
    return new ExpressionException(
        name.replace("_", "")
            + " cannot take "
            + operands.stream().map(Views::describe).collect(Collectors.joining(" and "))
            + cause);
  }
}
