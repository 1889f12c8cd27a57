package dev.repairscope.workflow.internal.expression;

import dev.repairscope.internal.policy.Place;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * A number within an expression. It is a fraction, so that {@code int(a / 3.0)} and {@code a / 3.0
 * > b} are right although a third has no decimal form. Nothing is ever rounded unasked.
 *
 * @param divisor positive, and one unless the number has no decimal form
 * @param integer whether its CEL type is int; such a number may be of any length
 */
record Exact(BigDecimal dividend, BigDecimal divisor, boolean integer) {
  static final int MAX_DIGITS = 1_000;

  Exact {
    if (digits(dividend) > MAX_DIGITS || digits(divisor) > MAX_DIGITS) {
      throw new ExpressionException("a number is over the limit of " + MAX_DIGITS + " digits");
    }
  }

  /**
   * The type goes by how the number is written, so that it is the same after a recording is read.
   */
  static Exact of(BigDecimal value) {
    return new Exact(value, BigDecimal.ONE, value.scale() == 0);
  }

  static Exact of(long value) {
    return of(BigDecimal.valueOf(value));
  }

  static Exact parse(String text) {
    try {
      if (text.length() <= MAX_DIGITS + 2) {
        return of(new BigDecimal(text.strip()));
      }
    } catch (NumberFormatException noNumber) {
      // Refused below, like a text that is too long.
    }
    throw new ExpressionException(Place.quote(text) + " is no number");
  }

  Exact plus(Exact other) {
    return result(
        dividend.multiply(other.divisor).add(other.dividend.multiply(divisor)),
        divisor.multiply(other.divisor),
        other);
  }

  Exact negated() {
    return new Exact(dividend.negate(), divisor, integer);
  }

  Exact times(Exact other) {
    return result(dividend.multiply(other.dividend), divisor.multiply(other.divisor), other);
  }

  /** JSON does not tell 2 from 2.0, so a division of integers may not drop its remainder. */
  Exact dividedBy(Exact other) {
    other.requireNotZero();
    Exact quotient =
        result(dividend.multiply(other.divisor), divisor.multiply(other.dividend), other);
    if (quotient.integer && !quotient.isWhole()) {
      throw new ExpressionException(
          "a division of integers leaves a remainder; write double(a) / b to keep it, or int(double(a) / b) to drop it");
    }
    return quotient;
  }

  Exact remainder(Exact other) {
    other.requireNotZero();
    return result(
        dividend.multiply(other.divisor).remainder(other.dividend.multiply(divisor)),
        divisor.multiply(other.divisor),
        other);
  }

  int compareTo(Exact other) {
    return dividend.multiply(other.divisor).compareTo(other.dividend.multiply(divisor));
  }

  Exact rounded(long places, RoundingMode mode) {
    if (places < 0 || places > MAX_DIGITS) {
      throw new ExpressionException(
          "it rounds to " + places + " places; allowed: 0 to " + MAX_DIGITS);
    }
    return of(dividend.divide(divisor, (int) places, mode));
  }

  Exact asDouble() {
    return new Exact(dividend, divisor, false);
  }

  /** The number as it leaves the expression. */
  BigDecimal decimal() {
    if (divisor.compareTo(BigDecimal.ONE) != 0) {
      throw new ExpressionException(
          "a division has no exact result; say how to round it, as in round(double(a) / b, 2)");
    }
    return dividend;
  }

  long asLong() {
    try {
      return decimal().longValueExact();
    } catch (ArithmeticException e) {
      throw new ExpressionException(
          Place.quote(dividend.toString()) + " is no whole number of at most 18 digits");
    }
  }

  /** About the characters that it takes. */
  int length() {
    return (int) (digits(dividend) + digits(divisor));
  }

  private boolean isWhole() {
    return divisor.compareTo(BigDecimal.ONE) == 0 && dividend.scale() <= 0;
  }

  private void requireNotZero() {
    if (dividend.signum() == 0) {
      throw new ExpressionException("it divides by zero");
    }
  }

  /**
   * A computed number has its shortest form, so that 19.99 * 100 can stand where an integer must.
   */
  private Exact result(BigDecimal over, BigDecimal under, Exact other) {
    boolean both = integer && other.integer;
    try {
      BigDecimal value =
          (under.compareTo(BigDecimal.ONE) == 0 ? over : over.divide(under)).stripTrailingZeros();
      return new Exact(value.setScale(Math.max(0, value.scale())), BigDecimal.ONE, both);
    } catch (ArithmeticException noDecimalForm) {
      return new Exact(under.signum() < 0 ? over.negate() : over, under.abs(), both);
    }
  }

  private static long digits(BigDecimal value) {
    return Math.max(value.scale(), value.precision() - Math.min(0L, value.scale()));
  }
}
