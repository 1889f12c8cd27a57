package dev.repairscope.workflow.internal.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The CEL that workflows speak (cel.dev). It adds {@code find}, and arithmetic that mixes integers
 * with decimals, since JSON does not tell 2 from 2.0. CEL's {@code replace} and {@code format} are
 * left out and {@code join} is bounded: one call of each could fill the heap.
 */
final class Dialect {
  static final int MAX_LENGTH = 2_000;
  private static final int MAX_ITERATIONS = 100_000;
  private static final int MAX_REGEX_PROGRAM = 2_000;

  static final Cel CEL = build();

  private Dialect() {}

  private static Cel build() {
    CelStringExtensions strings =
        CelExtensions.strings(
            Function.INDEX_OF,
            Function.LOWER_ASCII,
            Function.UPPER_ASCII,
            Function.SPLIT,
            Function.SUBSTRING,
            Function.TRIM);
    CelBuilder cel =
        CelFactory.plannerCelBuilder()
            .setOptions(
                CelOptions.current()
                    .enableHeterogeneousNumericComparisons(true)
                    .maxExpressionCodePointSize(MAX_LENGTH)
                    .maxParseRecursionDepth(64)
                    .comprehensionMaxIterations(MAX_ITERATIONS)
                    .maxRegexProgramSize(MAX_REGEX_PROGRAM)
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(strings)
            .addRuntimeLibraries(strings)
            .addFunctionDeclarations(
                CelFunctionDecl.newFunctionDeclaration(
                    "find",
                    CelOverloadDecl.newMemberOverload(
                        "find", SimpleType.STRING, SimpleType.STRING, SimpleType.STRING)),
                CelFunctionDecl.newFunctionDeclaration(
                    "join",
                    CelOverloadDecl.newMemberOverload(
                        "join",
                        SimpleType.STRING,
                        ListType.create(SimpleType.DYN),
                        SimpleType.STRING)))
            .addFunctionBindings(
                CelFunctionBinding.from("find", String.class, String.class, Dialect::find),
                CelFunctionBinding.from("join", List.class, String.class, Dialect::join));
    mixed(cel, "_+_", "add", (a, b) -> a + b);
    mixed(cel, "_-_", "subtract", (a, b) -> a - b);
    mixed(cel, "_*_", "multiply", (a, b) -> a * b);
    mixed(cel, "_/_", "divide", (a, b) -> a / b);
    return cel.build();
  }

  private static void mixed(
      CelBuilder cel,
      String operator,
      String name,
      CelFunctionOverload.Binary<Double, Double> operation) {
    String intFirst = name + "_int64_double";
    String doubleFirst = name + "_double_int64";
    cel.addFunctionDeclarations(
            CelFunctionDecl.newFunctionDeclaration(
                operator,
                CelOverloadDecl.newGlobalOverload(
                    intFirst, SimpleType.DOUBLE, SimpleType.INT, SimpleType.DOUBLE),
                CelOverloadDecl.newGlobalOverload(
                    doubleFirst, SimpleType.DOUBLE, SimpleType.DOUBLE, SimpleType.INT)))
        .addFunctionBindings(
            CelFunctionBinding.fromOverloads(
                operator,
                CelFunctionBinding.from(
                    intFirst,
                    Long.class,
                    Double.class,
                    (a, b) -> operation.apply(a.doubleValue(), b)),
                CelFunctionBinding.from(
                    doubleFirst,
                    Double.class,
                    Long.class,
                    (a, b) -> operation.apply(a, b.doubleValue()))));
  }

  /** The first match, or its first group if it has one; empty if there is no match. */
  private static String find(String text, String regex) {
    Pattern pattern = Pattern.compile(regex);
    if (pattern.programSize() > MAX_REGEX_PROGRAM) {
      throw new ExpressionException("the pattern is too large");
    }
    Matcher match = pattern.matcher(text);
    return match.find()
        ? Objects.requireNonNullElse(match.group(Math.min(1, match.groupCount())), "")
        : "";
  }

  private static String join(List<?> items, String separator) {
    if ((long) items.size() * separator.length() > Values.MAX_SIZE) {
      throw new ExpressionException("the joined text is too long");
    }
    return items.stream()
        .map(item -> Values.text(Values.toJson(item)))
        .collect(Collectors.joining(separator));
  }
}
