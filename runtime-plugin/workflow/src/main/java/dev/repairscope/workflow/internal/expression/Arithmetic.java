package dev.repairscope.workflow.internal.expression;

import com.google.errorprone.annotations.Immutable;
import dev.cel.bundle.CelBuilder;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.standard.AddOperator.AddOverload;
import dev.cel.runtime.standard.DivideOperator.DivideOverload;
import dev.cel.runtime.standard.MultiplyOperator.MultiplyOverload;
import dev.cel.runtime.standard.SubtractOperator.SubtractOverload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Arithmetic fit for money, in place of CEL's. Decimals are worked in base ten, so 100.10 - 100 is
 * 0.1. They mix with integers, since JSON does not tell 2 from 2.0; and for that reason a division
 * of integers may not drop its remainder.
 */
final class Arithmetic {
  private static final Set<Object> REPLACED =
      Set.of(
          AddOverload.ADD_DOUBLE,
          SubtractOverload.SUBTRACT_DOUBLE,
          MultiplyOverload.MULTIPLY_DOUBLE,
          DivideOverload.DIVIDE_DOUBLE,
          DivideOverload.DIVIDE_INT64,
          // Left alone, CEL would bind it as the only division.
          DivideOverload.DIVIDE_UINT64);

  /** CEL shares its bindings between threads, so what they capture must be immutable. */
  @Immutable
  private interface Operation {
    BigDecimal apply(BigDecimal first, BigDecimal second);
  }

  private Arithmetic() {}

  static void install(CelBuilder cel) {
    cel.setStandardFunctions(
        CelStandardFunctions.newBuilder()
            .filterFunctions((function, overload) -> !REPLACED.contains(overload))
            .build());
    decimal(cel, "_+_", "add", BigDecimal::add);
    decimal(cel, "_-_", "subtract", BigDecimal::subtract);
    decimal(cel, "_*_", "multiply", BigDecimal::multiply);
    decimal(
        cel,
        "_/_",
        "divide",
        Arithmetic::divide,
        CelFunctionBinding.from("divide_int64", Long.class, Long.class, Arithmetic::divideWhole));
  }

  private static void decimal(
      CelBuilder cel,
      String operator,
      String name,
      Operation operation,
      CelFunctionBinding... others) {
    String intFirst = name + "_int64_double";
    String doubleFirst = name + "_double_int64";
    List<CelFunctionBinding> bindings = new ArrayList<>(List.of(others));
    bindings.add(binding(name + "_double", Double.class, Double.class, operation));
    bindings.add(binding(intFirst, Long.class, Double.class, operation));
    bindings.add(binding(doubleFirst, Double.class, Long.class, operation));
    cel.addFunctionDeclarations(
            CelFunctionDecl.newFunctionDeclaration(
                operator,
                CelOverloadDecl.newGlobalOverload(
                    intFirst, SimpleType.DOUBLE, SimpleType.INT, SimpleType.DOUBLE),
                CelOverloadDecl.newGlobalOverload(
                    doubleFirst, SimpleType.DOUBLE, SimpleType.DOUBLE, SimpleType.INT)))
        .addFunctionBindings(CelFunctionBinding.fromOverloads(operator, bindings));
  }

  private static <A extends Number, B extends Number> CelFunctionBinding binding(
      String id, Class<A> first, Class<B> second, Operation operation) {
    return CelFunctionBinding.from(
        id,
        first,
        second,
        (a, b) -> operation.apply(Values.decimal(a), Values.decimal(b)).doubleValue());
  }

  private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw new ExpressionException("it divides by zero");
    }
    return dividend.divide(divisor, MathContext.DECIMAL64);
  }

  private static Long divideWhole(Long dividend, Long divisor) {
    if (divisor == 0) {
      throw new ExpressionException("it divides by zero");
    }
    if (dividend % divisor != 0) {
      throw new ExpressionException(
          "a division of integers leaves a remainder; write a / 2.0 to keep it, or int(a / 2.0) to drop it");
    }
    return divisor == -1 ? Math.negateExact(dividend) : dividend / divisor;
  }
}
