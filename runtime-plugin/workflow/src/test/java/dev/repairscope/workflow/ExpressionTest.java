package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.RepairScope;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
  private static final Map<String, Object> INPUT =
      Map.of(
          "total", new BigDecimal("100.10"),
          "whole", new BigDecimal("99"),
          "ids", List.of(new BigInteger("12345678901234567890123")),
          "text", "a".repeat(900_000),
          "many", IntStream.range(0, 20_000).boxed().toList());

  private static WorkflowResult run(String workflow) {
    return Workflows.builder(RepairScope.defaults())
        .build()
        .run("Work it out", Workflow.parse(workflow), INPUT);
  }

  private static WorkflowResult evaluate(String expression) {
    return run("steps: []\nanswer: |\n  ${" + expression + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      input.total - 100                          | 0.1
      0.1 + 0.2 == 0.3                           | true
      3 * 19.99                                  | 59.97
      input.whole / 3                            | 33
      input.whole / 2.0                          | 49.5
      int(1.005 * 100 + 0.5) / 100.0             | 1.01
      input.ids[0]                               | 12345678901234567890123
      18446744073709551615u                      | 18446744073709551615
      {'n': 1, string(2): 'b'}                   | {"n":1,"2":"b"}
      'on 2026-01-02'.find('([0-9]{4}-){1}')     | 2026-
      size(input.many.filter(n, n % 2 == 0))     | 10000
      input.text.contains('needle')              | false
      timestamp('2026-01-02T00:00:00Z') + duration('1h') | 2026-01-02T01:00:00Z
          input.ids[0] + input.ids[0]                | 24691357802469135780246
          input.ids[0] <= 9223372036854775807        | false
          1.000000000000000001 > 1                   | true
          -0.000000000000000001 * 2                  | -0.000000000000000002
          [input.total][0]                           | 100.10
          'EUR ' + string(12345678.90)               | EUR 12345678.90
          'é😀' + string(1.10) + string(- 2.50)      | é😀1.10-2.50
          4.0 % 2                                    | 0
          int(input.total / 3.0)                     | 33
          input.total / 3.0 * 3 == input.total       | true
          round(input.total / 3.0, 2)                | 33.37
          round(21, 2)                               | 21.00
          double('0.100000000000000000001') * 10     | 1.00000000000000000001
          [1, 2.0] == [1.00, dyn(2)] && 2.0 in [dyn(2)] | true
          {1: 'a'}[1] + string(type(1.5) == double)  | atrue
          [0, 1].exists(n, 1 / n == 1)               | true
          [[1], [2]].map(a, a.map(a, a + 1))         | [[2],[3]]
          [1, 2].exists_one(n, n > 1) && has(input.total) | true
          'a-b-c'.replace('-', '$1')                 | a$1b$1c
          'A b'.lowerAscii().split(' ')[1].size()    | 1
          json('{"a":[1.50]}').a[0]                  | 1.50
          timestamp('2027-01-02') + duration('PT5H') | 2027-01-02T05:00:00Z
          timestamp('2027-01-02T10:00+01:00[Europe/Paris]') | 2027-01-02T09:00:00Z
          timestamp('2027-01-02').getFullYear('UTC') + 1 | 2028
          bool('true') && dyn('false') != true && !(7 in json('{"8":1}')) | true
          duration('PT1M') > duration('59s')         | true
      """)
  void amountsAndIdsComeOutExactly(String expression, String value) {
    WorkflowResult result = evaluate(expression);

    assertThat(result.answer()).isEqualTo(value);
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      input.whole / 2                                                       | leaves a remainder
      input.total / 0                                                       | divides by zero
          input.total / 3.0                                                     | no exact result
          '100' <= '20'                                                         | write double(x)
          input.whole != '99'                                                   | write double(x)
          dyn('true') != true                                                   | write bool(x)
          [false] == [dyn('False')]                                             | write bool(x)
          timestamp('2027-01-02') == dyn('2027-01-02')                          | write timestamp(x)
          7 in json('{"7":1}')                                                  | write string(x)
          int('1.5')                                                            | is no int
          double('1e999999999') > 1                                             | limit of 1000 digits
          input.text.replace('a', 'bb')                                         | over the limit
          input.many.map(n, input.text)                                         | over the limit
          timestamp('2027-02-30')                                               | cannot take
      'a'.matches('((((a{999}){999})' + '{999}){999})')                     | pattern is too large
      'a'.find('((((a{999}){999})' + '{999}){999})')                        | pattern is too large
      input.text.matches('(a?){300}' + 'b')                                 | too much work
      matches(input.text, '(a?){300}b')                                     | too much work
      input.text.matches('(a?){300}b')                                      | too much work
      input.text.contains(input.text.substring(450000) + 'b')               | too much work
      input.many.exists(n, ''.find('(a?){300}b') != '')                     | too much work
      input.many.exists(n, -1 in input.many)                                | too much work
      input.many.exists(n, size([input.text, input.text]) == 0)             | over the limit
      """)
  void whatIsInexactOrCostlyFailsItsStep(String expression, String reason) {
    assertThat(evaluate(expression).failure().orElseThrow()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'a'.matches(%s)", "matches('a', %s)", "'a'.find(%s)"})
  void aLiteralPatternIsCheckedBeforeAnythingRuns(String call) {
    assertThatThrownBy(() -> evaluate(call.formatted("'((((a{999}){999}){999}){999})'")))
        .isInstanceOf(WorkflowException.class)
        .hasMessageContainingAll("workflow:2", "pattern is too large");
    assertThatThrownBy(() -> evaluate(call.formatted("'(a'")))
        .isInstanceOf(WorkflowException.class)
        .hasMessageContaining("missing closing )");
  }

  @Test
  void datesInTheInputAreIsoTextAndAnOpaqueValueIsRefusedByName() {
    record Stay(LocalDate from, Duration length, Instant booked) {}
    Workflows workflows = Workflows.builder(RepairScope.defaults()).build();
    Workflow workflow = Workflow.parse("steps: []\nanswer: ${input.stay}");
    Stay stay = new Stay(LocalDate.of(2027, 1, 2), Duration.ofHours(5), Instant.EPOCH);

    assertThat(workflows.run("Tell", workflow, Map.of("stay", stay)).answer())
        .contains("\"2027-01-02\"", "\"PT5H\"", "\"1970-01-01T00:00:00Z\"");
    assertThatThrownBy(() -> workflows.run("Tell", workflow, Map.of("stay", new Object())))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("The input \"stay\" cannot be written as JSON");
  }

  @Test
  void timesInTheInputCanBeComputedWithAndAFloatKeepsItsDigits() {
    Workflow workflow =
        Workflow.parse(
            "steps: []\nanswer: ${timestamp(input.day) + duration(input.stay)} ${timestamp(input.at)} ${input.rates}");
    Map<String, ?> input =
        Map.of(
            "day",
            LocalDate.of(2027, 1, 2),
            "stay",
            Duration.ofHours(5),
            "at",
            ZonedDateTime.parse("2027-01-02T10:00+01:00[Europe/Paris]"),
            "rates",
            List.of(0.1f, new float[] {19.99f}));

    assertThat(
            Workflows.builder(RepairScope.defaults()).build().run("Tell", workflow, input).answer())
        .isEqualTo("2027-01-02T05:00:00Z 2027-01-02T09:00:00Z [0.1,[19.99]]");
  }

  @Test
  void neitherBytesNorTypesDoubleWithoutEnd() {
    assertThat(evaluate("size([b'xxxxxxxx']" + ".map(a, a + a)".repeat(28) + ")").toString())
        .contains("over the limit");
    assertThatThrownBy(() -> evaluate("[1]" + ".map(a, {a: a})".repeat(19)))
        .isInstanceOf(WorkflowException.class)
        .hasMessageContaining("each key of a map");
  }

  @Test
  void manyExpressionsThatEachFitStillEndTheRun() {
    WorkflowResult result =
        run(
            "steps: {repeat: 400, do: {check: \"!input.text.contains('%s')\"}}"
                .formatted("b".repeat(500)));

    assertThat(result.status()).isEqualTo(Status.LIMIT_REACHED);
    assertThat(result.failure().orElseThrow()).contains("limit of work");
    assertThat(result.recording().replay()).isEmpty();
  }
}
