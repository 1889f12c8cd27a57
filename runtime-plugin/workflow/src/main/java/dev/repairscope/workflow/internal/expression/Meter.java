package dev.repairscope.workflow.internal.expression;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.CelCall;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds one evaluation. CEL counts iterations but not sizes, and a short expression can double a
 * value many times or search a long text for minutes. A costly call is charged when its operands
 * are known, which is before it runs.
 */
final class Meter implements CelEvaluationListener {
  /** What evaluating any one node costs. */
  static final int NODE = 20;

  private static final long MOST = 100L * Values.MAX_SIZE;
  private static final Set<String> COMPARISONS = Set.of("_==_", "_!=_", "@in", "_[_]");
  private static final Set<String> SEARCHES = Set.of("contains", "indexOf", "split");
  private static final Set<String> PATTERNS = Set.of("matches", "find");

  /**
   * The nodes of an expression that feed a costly call.
   *
   * @param compared operands that a call may walk to their depths
   * @param searches for what is sought, the call that seeks it
   * @param matched for a text, the size of the literal pattern that it meets. CEL compiles such a
   *     pattern ahead of time and never evaluates it, so it is checked here.
   */
  record Operands(Set<Long> compared, Map<Long, Search> searches, Map<Long, Integer> matched) {
    static Operands of(CelExpr tree) {
      Operands operands = new Operands(new HashSet<>(), new HashMap<>(), new HashMap<>());
      CelNavigableExpr.fromExpr(tree)
          .allNodes()
          .filter(node -> node.getKind() == Kind.CALL)
          .forEach(node -> operands.note(node.expr().call()));
      return operands;
    }

    private void note(CelCall call) {
      String name = call.function();
      List<CelExpr> all = Stream.concat(call.target().stream(), call.args().stream()).toList();
      List<Long> ids = all.stream().map(CelExpr::id).toList();
      if (COMPARISONS.contains(name)) {
        compared.addAll(name.equals("_[_]") ? ids.subList(1, ids.size()) : ids);
      } else if (ids.size() > 1 && PATTERNS.contains(name) && isLiteralText(all.get(1))) {
        matched.put(ids.get(0), Dialect.pattern(all.get(1).constant().stringValue()).programSize());
      } else if (ids.size() > 1 && (SEARCHES.contains(name) || PATTERNS.contains(name))) {
        searches.put(ids.get(1), new Search(ids.get(0), PATTERNS.contains(name)));
      }
    }

    private static boolean isLiteralText(CelExpr node) {
      return node.constantOrDefault().getKind() == CelConstant.Kind.STRING_VALUE;
    }
  }

  private record Search(long text, boolean byPattern) {}

  /** An Error, because CEL's {@code ||} and {@code exists} go on after any exception. */
  static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    private Stop(ExpressionException refusal) {
      super(refusal);
    }
  }

  private final Operands operands;
  private final Work run;
  private final Map<Long, Integer> lengths = new HashMap<>();
  private long spent;

  Meter(Operands operands, Work run) {
    this.operands = operands;
    this.run = run;
  }

  @Override
  public void callback(CelExpr node, Object value) {
    try {
      spend(NODE + sizeCost(node, value));
      if (value instanceof String text) {
        lengths.put(node.id(), text.length());
        spend(patternCost(text.length(), operands.matched().getOrDefault(node.id(), 0)));
        spend(searchCost(operands.searches().get(node.id()), text));
      }
    } catch (ExpressionException e) {
      throw new Stop(e);
    }
  }

  private long sizeCost(CelExpr node, Object value) {
    Kind kind = node.getKind();
    if (value instanceof String || value instanceof CelByteString) {
      return Values.weigh(value);
    }
    long items = value instanceof Collection<?> list ? list.size() : 0;
    if (operands.compared().contains(node.id())) {
      return 4L * Values.weigh(value) + NODE * items;
    }
    if (kind == Kind.LIST || kind == Kind.MAP || kind == Kind.COMPREHENSION) {
      return 4L * Values.weigh(value);
    }
    // A list that a call builds shares its items, so only their references are copied.
    return kind == Kind.CALL ? items / 16 : 0;
  }

  private long searchCost(@Nullable Search search, String sought) {
    if (search == null) {
      return 0;
    }
    long text = lengths.getOrDefault(search.text(), 0);
    return search.byPattern()
        ? patternCost(text, Dialect.pattern(sought).programSize())
        : text * sought.length() / 8;
  }

  /** Compiling is charged too, since {@code find} does it at each call. */
  private static long patternCost(long textLength, int programSize) {
    return (textLength + 10 * NODE) * programSize;
  }

  private void spend(long units) {
    spent += units;
    if (spent > MOST) {
      throw new ExpressionException("it takes too much work");
    }
    run.spend(units);
  }
}
