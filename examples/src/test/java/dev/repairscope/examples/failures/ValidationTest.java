package dev.repairscope.examples.failures;

import static dev.repairscope.examples.failures.Verdicts.assertVerdict;

import jakarta.validation.ConstraintViolationException;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.Positive;
import java.lang.reflect.Method;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;

class ValidationTest {
  static final Validator VALIDATOR =
      Validation.byDefaultProvider()
          .configure()
          .messageInterpolator(new ParameterMessageInterpolator())
          .buildValidatorFactory()
          .getValidator();

  record Order(@Positive int quantity) {}

  public static class Stock {
    @Positive
    public int take(@Positive int quantity) {
      return quantity;
    }
  }

  static ConstraintViolationException ofParameter(int quantity) throws NoSuchMethodException {
    return new ConstraintViolationException(
        VALIDATOR
            .forExecutables()
            .validateParameters(new Stock(), take(), new Object[] {quantity}));
  }

  static ConstraintViolationException ofBean(int quantity) {
    return new ConstraintViolationException(VALIDATOR.validate(new Order(quantity)));
  }

  private static Method take() throws NoSuchMethodException {
    return Stock.class.getMethod("take", int.class);
  }

  @Test
  void aViolationBlamesTheArguments() {
    assertVerdict(
        "ARGUMENTS SAID_NO",
        () -> {
          throw ofParameter(-1);
        });
    assertVerdict(
        "ARGUMENTS SAID_NO",
        () -> {
          throw ofBean(-1);
        });
  }

  @Test
  void aViolationInTheReturnValueComesAfterTheWork() {
    assertVerdict(
        "STATE UNCERTAIN",
        () -> {
          throw new ConstraintViolationException(
              VALIDATOR.forExecutables().validateReturnValue(new Stock(), take(), -1));
        });
  }
}
