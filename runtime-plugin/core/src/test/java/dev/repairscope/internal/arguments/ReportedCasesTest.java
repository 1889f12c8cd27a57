package dev.repairscope.internal.arguments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Cases modelled on public bug reports, each with the call that must result or "no-guess". */
class ReportedCasesTest {
  @TestFactory
  Stream<DynamicTest> eachCaseGivesTheRightCallOrNone() throws IOException {
    try (var cases = getClass().getResourceAsStream("reported-cases.jsonl")) {
      return new String(cases.readAllBytes(), UTF_8)
          .lines()
          .map(line -> ArgumentJson.parse(line).orElseThrow())
          .flatMap(
              c ->
                  Stream.of(Schemas.WRITE, Schemas.READ)
                      .map(
                          options ->
                              DynamicTest.dynamicTest(
                                  c.get("id").asText() + " " + options, () -> verify(c, options))));
    }
  }

  private static void verify(JsonNode c, ReadOptions options) {
    String tool = c.at("/tool/name").asText();
    String raw = c.get("arguments").textValue();
    Reading reading = ArgumentSchema.of(c.at("/tool/parameters"), tool, null).read(raw, options);
    boolean runs =
        ToolNames.resolve(c.get("called_name").asText(), List.of(tool)).isPresent()
            && (reading instanceof Reading.Valid || reading instanceof Reading.Normalized);

    assertThat(runs).as("%s", reading).isEqualTo(c.get("expect").isObject());
    if (runs) {
      assertThat(ArgumentJson.canonical(ArgumentJson.parse(reading.text()).orElseThrow()))
          .isEqualTo(ArgumentJson.canonical(c.get("expect")));
    }
    if (c.get("kind").asText().equals("valid")) {
      assertThat(reading.text()).isSameAs(raw);
    }
  }
}
