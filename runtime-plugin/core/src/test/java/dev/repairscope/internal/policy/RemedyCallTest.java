package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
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

  private static Optional<String> fill(String template, String failed, Map<String, String> groups)
      throws IOException {
    String yaml =
        "defaults: {failures: {result: '(?<id>.+)', remedy: {call: fix, arguments: "
            + template
            + "}}}";
    RemedyCall call = Policies.tool(yaml, "t").failures().get(0).remedy().get(0);
    return call.arguments(new ObjectMapper().readTree(failed), groups);
  }
}
