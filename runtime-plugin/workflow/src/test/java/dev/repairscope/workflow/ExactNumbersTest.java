package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Effect;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolEffect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers go from one tool's result, through random expressions, to the next tool's parameter. */
class ExactNumbersTest {

  private record Term(String source, BigDecimal value) {}

  static final class Bank {
    final List<Number> received = new ArrayList<>();
    List<BigDecimal> amounts = List.of();

    record Line(BigDecimal amount) {}

    @Tool
    @ToolEffect(Effect.READ)
    List<Line> lines() {
      return amounts.stream().map(Line::new).toList();
    }

    @Tool
    void pay(BigDecimal amount) {
      received.add(amount);
    }

    @Tool
    void payAll(List<Line> lines) {
      lines.forEach(line -> received.add(line.amount()));
    }

    @Tool
    void byLong(long id) {
      received.add(id);
    }

    @Tool
    void byBigInteger(BigInteger id) {
      received.add(id);
    }

    @Tool
    void byFloat(float amount) {
      received.add(amount);
    }

    @Tool
    void byInt(int id) {
      received.add(id);
    }

    @Tool
    void byDouble(double amount) {
      received.add(amount);
    }
  }

  private final Bank bank = new Bank();

  private WorkflowResult run(String steps) {
    return Workflows.builder(RepairScope.defaults())
        .tools(bank)
        .build()
        .run("Pay", Workflow.parse("steps:\n- {call: lines, as: r}\n" + steps), Map.of());
  }

  @Property(tries = 300, seed = "1")
  void arithmeticAndOrderAreThoseOfBigDecimal(@ForAll long seed) {
    Random random = new Random(seed);
    bank.received.clear();
    bank.amounts = Stream.generate(() -> number(random)).limit(3).toList();
    Term term = term(random, 3);
    BigDecimal near =
        term.value().add(BigDecimal.valueOf(random.nextInt(3) - 1, random.nextInt(60)));

    WorkflowResult result =
        run(
            """
        - set: {x: "${%s}", near: %s}
        - {call: pay, args: {amount: "${x}"}}
        answer: ${x < near} ${x == near} ${double(string(x)) >= near}
        """
                .formatted(term.source(), near.toPlainString()));

    int order = term.value().compareTo(near);
    assertThat(result.answer()).isEqualTo((order < 0) + " " + (order == 0) + " " + (order >= 0));
    assertThat((BigDecimal) bank.received.get(0)).isEqualByComparingTo(term.value());
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).hasSize(2);
  }

  @Property(tries = 100, seed = "2")
  void aQuotientIsExactOrItsStepFails(@ForAll long seed) {
    Random random = new Random(seed);
    BigDecimal dividend = number(random);
    BigDecimal divisor = BigDecimal.valueOf(1 + random.nextInt(12), random.nextInt(3));
    bank.received.clear();
    bank.amounts = List.of(dividend, divisor);

    WorkflowResult result =
        run(
            """
        - {call: pay, args: {amount: "${round(double(r[0].amount) / r[1].amount, 2)}"}}
        - {call: pay, args: {amount: "${double(r[0].amount) / r[1].amount}"}}
        """);

    assertThat(bank.received.get(0)).isEqualTo(dividend.divide(divisor, 2, RoundingMode.HALF_UP));
    BigDecimal quotient = dividend.divide(divisor, new MathContext(200));
    if (quotient.multiply(divisor).compareTo(dividend) == 0) {
      assertThat((BigDecimal) bank.received.get(1)).isEqualByComparingTo(quotient);
    } else {
      assertThat(result.failure().orElseThrow()).contains("no exact result");
      assertThat(bank.received).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"10.50", "1.230", "0.000000000000000001", "12345678.90", "100000000000000000001"})
  void anAmountThatIsPassedOnArrivesAsItWasWritten(String amount) {
    bank.amounts = List.of(new BigDecimal(amount));

    run("- {call: pay, args: {amount: '${r[0].amount}'}}\n- {call: payAll, args: {lines: '${r}'}}");

    assertThat(bank.received).containsExactly(new BigDecimal(amount), new BigDecimal(amount));
  }

  @ParameterizedTest
  @CsvSource({
    "byLong, id, 9007199254740993",
    "byBigInteger, id, 100000000000000000001",
    "byInt, id, 2147483647",
    "byFloat, amount, 19.99",
    "byDouble, amount, 0.1"
  })
  void otherParametersGetEveryDigitToo(String tool, String parameter, String number) {
    bank.amounts = List.of(new BigDecimal(number));

    run("- {call: %s, args: {%s: '${r[0].amount + 0}'}}".formatted(tool, parameter));

    assertThat(bank.received).singleElement().hasToString(number);
  }

  @ParameterizedTest
  @CsvSource({"byDouble, 1.000000000000000001", "byFloat, 1234567.89", "byFloat, 16777217"})
  void aNumberThatItsParameterCannotHoldIsNotSent(String tool, BigDecimal number) {
    bank.amounts = List.of(number);

    assertThat(
            run("- {call: %s, args: {amount: '${r[0].amount}'}}".formatted(tool))
                .failure()
                .orElseThrow())
        .contains("more digits than its parameter can hold");
    assertThat(bank.received).isEmpty();
  }

  private Term term(Random random, int depth) {
    if (depth == 0) {
      int index = random.nextInt(4);
      BigDecimal literal = number(random).setScale(25);
      return index < 3
          ? new Term("r[" + index + "].amount", bank.amounts.get(index))
          : new Term(literal.toPlainString(), literal);
    }
    Term one = term(random, random.nextInt(depth));
    Term other = term(random, depth - 1);
    BigDecimal a = one.value();
    BigDecimal b = other.value();
    Term form =
        switch (random.nextInt(b.signum() == 0 ? 6 : 8)) {
          case 0 -> new Term("(%s + %s)", a.add(b));
          case 1 -> new Term("(%s - %s)", a.subtract(b));
          case 2 -> new Term("(%s * %s)", a.multiply(b));
          case 3 ->
              new Term("(%1$s < %2$s ? dyn(%1$s) : 0)", a.compareTo(b) < 0 ? a : BigDecimal.ZERO);
          case 4 -> new Term("[{'n': %s}].map(it, -it.n)[0]", a.negate());
          case 5 -> new Term("int(%s)", a.setScale(0, RoundingMode.DOWN));
          case 6 -> new Term("(%s %% %s)", a.remainder(b));
          default -> new Term("round(double(%s) / %s, 18)", a.divide(b, 18, RoundingMode.HALF_UP));
        };
    return new Term(form.source().formatted(one.source(), other.source()), form.value());
  }

  private static BigDecimal number(Random random) {
    BigInteger digits = new BigInteger(1 + random.nextInt(100), random);
    return new BigDecimal(
        random.nextBoolean() ? digits : digits.negate(),
        random.nextBoolean() ? 0 : random.nextInt(25));
  }
}
