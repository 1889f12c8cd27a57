package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Walks the tree that CEL parsed and checked. CEL's own runtime works in doubles and longs, and
 * copies every variable that an expression names, which makes a loop over a list quadratic.
 */
final class Evaluation {
  /** The value of {@code type(x)}, and of a name such as {@code int}. */
  record TypeName(String name) {}

  private final Map<String, JsonNode> variables;
  private final Map<Long, Exact> decimals;
  private final Meter meter;
  private final Map<String, Object> locals = new HashMap<>();

  /** {@code decimals} has the exact value of each decimal literal, by the id of its node. */
  Evaluation(Map<String, JsonNode> variables, Map<Long, Exact> decimals, Meter meter) {
    this.variables = variables;
    this.decimals = decimals;
    this.meter = meter;
  }

  Object of(CelExpr node) {
    meter.spend(Meter.NODE);
    return switch (node.getKind()) {
      case CONSTANT -> constant(node);
      case IDENT -> named(node.ident().name());
      case SELECT -> select(node.select());
      case CALL -> call(node.call());
      case LIST -> meter.built(node.list().elements().stream().map(this::of).toList());
      case MAP -> meter.built(map(node.map()));
      case COMPREHENSION -> loop(node.comprehension());
      default -> throw new ExpressionException("it builds a message, which is no JSON value");
    };
  }

  private Object constant(CelExpr node) {
    CelConstant constant = node.constant();
    return switch (constant.getKind()) {
      case BOOLEAN_VALUE -> constant.booleanValue();
      case INT64_VALUE -> Exact.of(constant.int64Value());
      case UINT64_VALUE -> Exact.parse(constant.uint64Value().toString());
      case DOUBLE_VALUE -> Objects.requireNonNull(decimals.get(node.id()));
      case STRING_VALUE -> constant.stringValue();
      case BYTES_VALUE -> constant.bytesValue();
      default -> NullNode.getInstance();
    };
  }

  private Object named(String name) {
    Object local = locals.get(name);
    if (local instanceof ExpressionException postponed) {
      throw postponed;
    }
    JsonNode variable = variables.get(name);
    return local != null ? local : variable != null ? Views.of(variable) : new TypeName(name);
  }

  private Object select(CelExpr.CelSelect select) {
    Object owner = of(select.operand());
    return select.testOnly() && owner instanceof Map<?, ?> map
        ? map.containsKey(select.field())
        : Operators.member(owner, select.field());
  }

  private Map<Object, Object> map(CelExpr.CelMap literal) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (CelExpr.CelMap.Entry entry : literal.entries()) {
      if (map.put(Operators.key(of(entry.key())), of(entry.value())) != null) {
        throw new ExpressionException("a map has one key twice");
      }
    }
    return map;
  }

  private Object call(CelExpr.CelCall call) {
    List<CelExpr> operands = call.args();
    return switch (call.function()) {
      case "_&&_" -> logic(operands, false);
      case "_||_" -> logic(operands, true);
      case "_?_:_" -> of(operands.get(truth(operands.get(0)) ? 1 : 2));
      case "@not_strictly_false" -> !Boolean.FALSE.equals(attempt(() -> of(operands.get(0))));
      default ->
          Operators.apply(
              call.function(),
              call.target().isPresent(),
              Stream.concat(call.target().stream(), operands.stream()).map(this::of).toList(),
              meter);
    };
  }

  /** As CEL specifies, an operand that decides the result outweighs a fault in the other. */
  private boolean logic(List<CelExpr> operands, boolean deciding) {
    ExpressionException fault = null;
    for (CelExpr operand : operands) {
      Object value = attempt(() -> truth(operand));
      if (value.equals(deciding)) {
        return deciding;
      }
      if (fault == null && value instanceof ExpressionException failed) {
        fault = failed;
      }
    }
    if (fault != null) {
      throw fault;
    }
    return !deciding;
  }

  private boolean truth(CelExpr node) {
    Object value = of(node);
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw new ExpressionException(Views.describe(value) + " stands where true or false must");
  }

  /** Returns the value, or the fault in its place. */
  private static Object attempt(Supplier<Object> evaluation) {
    try {
      return evaluation.get();
    } catch (ExpressionException fault) {
      if (fault.isLimit()) {
        throw fault;
      }
      return fault;
    }
  }

  private Object loop(CelExpr.CelComprehension loop) {
    Object range = of(loop.iterRange());
    if (!((range instanceof Map<?, ?> map ? map.keySet() : range) instanceof Collection<?> items)) {
      throw new ExpressionException(Views.describe(range) + " stands where a list must");
    }
    Map<String, Object> outer = Map.copyOf(locals);
    Object first = of(loop.accuInit());
    try {
      locals.put(loop.accuVar(), first instanceof List ? new Views.Growing() : first);
      for (Object item : items) {
        locals.put(loop.iterVar(), item);
        if (!truth(loop.loopCondition())) {
          break;
        }
        meter.iterate();
        locals.put(loop.accuVar(), attempt(() -> of(loop.loopStep())));
      }
      Object result = of(loop.result());
      return result instanceof Views.Growing grown ? grown.items() : result;
    } finally {
      locals.clear();
      locals.putAll(outer);
    }
  }
}
