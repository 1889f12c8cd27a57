package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.CelComprehension;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.text.Texts;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A compiled CEL expression. It has no side effects, and its work is bounded. Immutable. */
public final class Expression {
  /** What stands between an expression and the cause, in the message of one that fails. */
  public static final String FAILS = " cannot be evaluated: ";

  private static final Set<String> TYPES =
      Set.of(
          "bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint");
  private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,63}");
  private static final Pattern PATH = Pattern.compile("\\w++(?:\\.\\w++)*+");

  private static final Pattern DECIMAL = Pattern.compile("[\\s-]*+([\\d.]++(?:[eE][-+]?\\d++)?)");

  private static final int MAX_CACHED = 4_096;
  private static final Map<String, Expression> CACHE = new ConcurrentHashMap<>();

  private final String source;
  private final Set<String> names = new LinkedHashSet<>();
  private final CelExpr tree;
  private final Map<Long, Exact> decimals = new HashMap<>();

  private Expression(String source) throws CelValidationException {
    this.source = source;
    CelAbstractSyntaxTree parsed = Dialect.CEL.parse(source).getAst();
    this.tree = parsed.getExpr();
    requirePlainKeys(source, tree);
    collectNames(tree, Set.of(), names);
    CelNavigableExpr.fromExpr(tree)
        .allNodes()
        .forEach(node -> readLiterals(node.expr(), parsed.getSource().getPositionsMap()));
    Dialect.check(parsed, names);
  }

  /** CEL has read each decimal as a double, so its digits are taken from the source again. */
  private void readLiterals(CelExpr node, Map<Long, Integer> positions) {
    if (node.constantOrDefault().getKind() == CelConstant.Kind.DOUBLE_VALUE) {
      Matcher digits = DECIMAL.matcher(source);
      int start = source.offsetByCodePoints(0, Objects.requireNonNull(positions.get(node.id())));
      Exact value = Exact.parse(digits.find(start) ? digits.group(1) : "").asDouble();
      decimals.put(
          node.id(),
          Double.compare(node.constant().doubleValue(), 0) < 0 ? value.negated() : value);
    }
    CelExpr.CelCall call = node.callOrDefault();
    if (Set.of("matches", "find").contains(call.function()) && !call.args().isEmpty()) {
      CelConstant pattern = call.args().get(call.args().size() - 1).constantOrDefault();
      if (pattern.getKind() == CelConstant.Kind.STRING_VALUE) {
        Dialect.pattern(pattern.stringValue());
      }
    }
  }

  /** Parses an expression and checks its functions and types. */
  public static Expression compile(String written) {
    String source = written.strip();
    Expression known = CACHE.get(source);
    if (known != null) {
      return known;
    }
    try {
      Expression compiled = new Expression(source);
      if (CACHE.size() >= MAX_CACHED) {
        CACHE.clear();
      }
      CACHE.put(source, compiled);
      return compiled;
    } catch (CelValidationException e) {
      CelIssue issue = e.getErrors().get(0);
      throw new ExpressionException(
          "%s is no valid CEL at character %d: %s"
              .formatted(
                  Place.quote(source),
                  Math.max(1, issue.getSourceLocation().getColumn() + 1),
                  Texts.cut(issue.getMessage(), 200)));
    }
  }

  static boolean parses(String written) {
    return !Dialect.CEL.parse(written).hasError();
  }

  /** Whether an expression could refer to a value of this name. */
  public static boolean isName(String name) {
    try {
      return NAME.matcher(name).matches() && compile(name).names.contains(name);
    } catch (ExpressionException reserved) {
      return false;
    }
  }

  public String source() {
    return source;
  }

  /** The variables that it reads. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  /** The fields of a variable that it reads, or with {@code tested} those that it asks has() of. */
  public Stream<String> fieldsOf(String name, boolean tested) {
    return CelNavigableExpr.fromExpr(tree)
        .allNodes()
        .filter(node -> names.contains(name) && node.getKind() == Kind.SELECT)
        .map(node -> node.expr().select())
        .filter(
            select ->
                select.testOnly() == tested
                    && select.operand().identOrDefault().name().equals(name))
        .map(CelExpr.CelSelect::field);
  }

  /** Whether it is no more than a variable or one of its fields. */
  public boolean isPath() {
    return names.size() == 1 && PATH.matcher(source).matches();
  }

  public Expression negated() {
    return compile("!(" + source + ")");
  }

  public boolean holds(Map<String, JsonNode> variables, Work work) {
    JsonNode value = evaluate(variables, work);
    if (!value.isBoolean()) {
      throw failure("it is " + Place.quote(Values.text(value)) + ", not true or false");
    }
    return value.asBoolean();
  }

  public JsonNode evaluate(Map<String, JsonNode> variables, Work work) {
    work.spend(Meter.NODE + source.length());
    for (String name : names) {
      if (!variables.containsKey(name)) {
        throw failure(name + " has no value, as the step that sets it did not run");
      }
    }
    if (isPath()) {
      return lookUp(variables);
    }
    try {
      Meter meter = new Meter(work);
      return Views.toJson(meter.built(new Evaluation(variables, decimals, meter).of(tree)));
    } catch (ExpressionException e) {
      throw failure(Texts.cut(String.valueOf(e.getMessage()), 300));
    }
  }

  /** A plain path passes any value on, even one that is too large to compute with. */
  private JsonNode lookUp(Map<String, JsonNode> variables) {
    List<String> path = List.of(source.split("\\."));
    JsonNode value = Objects.requireNonNull(variables.get(path.get(0)));
    for (String field : path.subList(1, path.size())) {
      if (!value.has(field)) {
        List<String> fields = value.propertyStream().map(Map.Entry::getKey).limit(20).toList();
        throw failure(
            "there is no field "
                + field
                + (value.isObject()
                    ? " among " + fields
                    : " in " + Place.quote(Values.text(value))));
      }
      value = value.get(field);
    }
    return value;
  }

  private ExpressionException failure(String cause) {
    return new ExpressionException(Place.quote(source) + FAILS + cause);
  }

  private static void collectNames(CelExpr node, Set<String> bound, Set<String> free) {
    if (node.getKind() == Kind.IDENT) {
      String name = node.ident().name();
      if (!bound.contains(name) && !TYPES.contains(name)) {
        free.add(name);
      }
    } else if (node.getKind() == Kind.COMPREHENSION) {
      CelComprehension loop = node.comprehension();
      Set<String> inner = new HashSet<>(bound);
      inner.addAll(List.of(loop.iterVar(), loop.accuVar()));
      collectNames(loop.iterRange(), bound, free);
      collectNames(loop.loopStep(), inner, free);
    } else {
      CelNavigableExpr.fromExpr(node)
          .children()
          .forEach(child -> collectNames(child.expr(), bound, free));
    }
  }

  /** With any key, nested maps could double the size of a type, and so stall CEL's checker. */
  private static void requirePlainKeys(String source, CelExpr tree) {
    boolean plain =
        CelNavigableExpr.fromExpr(tree)
            .allNodes()
            .flatMap(node -> node.expr().mapOrDefault().entries().stream())
            .map(CelExpr.CelMap.Entry::key)
            .allMatch(
                key ->
                    key.getKind() == Kind.CONSTANT
                        || key.callOrDefault().function().equals("string"));
    if (!plain) {
      throw new ExpressionException(
          Place.quote(source) + ": write each key of a map in quotes, or as string(...)");
    }
  }
}
