package dev.repairscope.workflow.internal.expression;

import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.extensions.CelStringExtensions.Function;
import dev.cel.parser.CelStandardMacro;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/**
 * The CEL that workflows speak (cel.dev): what parses, and which functions an expression may name.
 */
final class Dialect {
  static final int MAX_LENGTH = 2_000;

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
                    .build())
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addCompilerLibraries(strings)
            .addRuntimeLibraries(strings);
    method(cel, "find", STRING, STRING);
    method(cel, "replace", STRING, STRING, STRING);
    method(cel, "join", ListType.create(DYN), STRING);
    function(cel, "json", DYN, STRING);
    function(cel, "round", DYN, DYN, INT);
    function(cel, "_%_", DOUBLE, DOUBLE, DOUBLE);
    // Decimals mix with integers, since JSON does not tell 2 from 2.0.
    for (String operator : List.of("_+_", "_-_", "_*_", "_/_", "_%_")) {
      function(cel, operator, DOUBLE, INT, DOUBLE);
      function(cel, operator, DOUBLE, DOUBLE, INT);
    }
    return cel.build();
  }

  /** Checks the functions and types of an expression that reads these variables. */
  static CelAbstractSyntaxTree check(CelAbstractSyntaxTree parsed, Collection<String> variables)
      throws CelValidationException {
    CelCompilerBuilder compiler = CEL.toCompilerBuilder();
    variables.forEach(name -> compiler.addVar(name, DYN));
    return compiler.build().check(parsed).getAst();
  }

  private static void method(CelBuilder cel, String name, CelType... operands) {
    cel.addFunctionDeclarations(
        CelFunctionDecl.newFunctionDeclaration(
            name, CelOverloadDecl.newMemberOverload(name, STRING, operands)));
  }

  private static void function(CelBuilder cel, String name, CelType result, CelType... operands) {
    String id = name + Stream.of(operands).map(CelType::name).toList();
    cel.addFunctionDeclarations(
        CelFunctionDecl.newFunctionDeclaration(
            name, CelOverloadDecl.newGlobalOverload(id, result, operands)));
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
}
