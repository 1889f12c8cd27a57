package dev.repairscope.workflow.internal.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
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
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The CEL that workflows speak (cel.dev). It adds {@code find} and has its own {@link Arithmetic}.
 * CEL's {@code replace} and {@code format} are left out and {@code join} is bounded: one call of
 * each could fill the heap.
 */
final class Dialect {
  static final int MAX_LENGTH = 2_000;
  private static final int MAX_ITERATIONS = 100_000;
  private static final int MAX_REGEX_PROGRAM = 2_000;

  /** A counted repeat: group 1 is set if it follows a group, and group 2 is its highest count. */
  private static final Pattern REPEAT = Pattern.compile("(\\)|\\\\E)?\\{(?:\\d+,)?(\\d{1,4}),?\\}");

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
    Arithmetic.install(cel);
    return cel.build();
  }

  /** RE2 unrolls counted repeats before it can tell their size, and nested ones multiply. */
  static Pattern pattern(String regex) {
    double unrolled = regex.length();
    int largest = 1;
    for (Matcher repeat = REPEAT.matcher(regex); repeat.find(); ) {
      int count = Integer.parseInt(repeat.group(2)) + 1;
      unrolled *= repeat.group(1) == null ? 1 : count;
      largest = Math.max(largest, repeat.group(1) == null ? count : 1);
    }
    try {
      Pattern pattern = unrolled * largest > Values.MAX_SIZE ? null : Pattern.compile(regex);
      if (pattern == null || pattern.programSize() > MAX_REGEX_PROGRAM) {
        throw new ExpressionException("the pattern is too large");
      }
      return pattern;
    } catch (PatternSyntaxException e) {
      throw new ExpressionException(String.valueOf(e.getMessage()));
    }
  }

  /** The first match, or its first group if it has one; empty if there is no match. */
  private static String find(String text, String regex) {
    Matcher match = pattern(regex).matcher(text);
    return match.find()
        ? Objects.requireNonNullElse(match.group(Math.min(1, match.groupCount())), "")
        : "";
  }

  private static String join(List<?> items, String separator) {
    if ((long) items.size() * separator.length() + Values.weigh(items) > Values.MAX_SIZE) {
      throw new ExpressionException("the joined text is too long");
    }
    return items.stream()
        .map(item -> Values.text(Values.toJson(item)))
        .collect(Collectors.joining(separator));
  }
}
