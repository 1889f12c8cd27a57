package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.internal.arguments.ArgumentSchema;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RemedyCallTest {
  @Test
  void aWholeReferenceKeepsItsTypeAndOneInsideTextBecomesText() throws IOException {
    assertThat(
            fill(
                "{a: '${args.n}', b: ['${args.o.tags}'], c: 'no. ${args.n}', d: '${args.o.tags.0}'}",
                "{\"n\":7,\"o\":{\"tags\":[\"x\"]}}",
                Map.of()))
        .contains("{\"a\":7,\"b\":[[\"x\"]],\"c\":\"no. 7\",\"d\":\"x\"}");
  }

  @Test
  void whatAToolWroteStaysOneTextValue() throws IOException {
    Map<String, String> groups = Map.of("1", "\",\"admin\":\"$1", "id", "${args.secret}");

    assertThat(fill("{a: '<${match.1}>', b: '${match.id}'}", "{\"secret\":1}", groups))
        .contains("{\"a\":\"<\\\",\\\"admin\\\":\\\"$1>\",\"b\":\"${args.secret}\"}");
  }

  @Test
  void aReferenceWithoutAValueGivesNoCall() throws IOException {
    assertThat(fill("{a: {b: ['${args.x}']}}", "{}", Map.of())).isEmpty();
    assertThat(fill("{a: 'id ${args.x}'}", "{\"x\":null}", Map.of())).isEmpty();
    assertThat(fill("{a: '${match.1}'}", "{}", Map.of())).isEmpty();
  }

  @Test
  void onlyWhatJsonWouldReadAsANumberOrBooleanBecomesOne() throws IOException {
    assertThat(
            fill(
                "{a: NO, b: 007, c: 12:30, d: 1.50, e: true, f: '1', g: ~, h: '$${x}'}",
                "{}",
                Map.of()))
        .contains(
            "{\"a\":\"NO\",\"b\":\"007\",\"c\":\"12:30\",\"d\":1.50,\"e\":true,\"f\":\"1\",\"g\":null,\"h\":\"${x}\"}");
  }

  @Test
  void theParameterSaysWhatAValueWithTwoMeaningsIs() throws IOException {
    assertThat(fill("{flag: yes, count: 20_000, word: yes, hash: 12e345}", "{}", Map.of()))
        .contains("{\"flag\":true,\"count\":20000,\"word\":\"yes\",\"hash\":\"12e345\"}");
  }

  private static Optional<String> fill(String template, String failed, Map<String, String> groups)
      throws IOException {
    String yaml =
        "defaults: {failures: {result: '(?<id>.+)', remedy: {call: fix, arguments: "
            + template
            + "}}}";
    RemedyCall call = Policies.tool(yaml, "t").failures().get(0).remedy().get(0);
    ObjectMapper json = new ObjectMapper();
    String schema =
        "{'properties':{'flag':{'type':'boolean'},'count':{'type':'integer'},'word':{'type':'string'},'hash':{'type':'string'}}}";
    return call.arguments(
        json.readTree(failed), groups, ArgumentSchema.of(json.readTree(schema.replace('\'', '"'))));
  }
}
