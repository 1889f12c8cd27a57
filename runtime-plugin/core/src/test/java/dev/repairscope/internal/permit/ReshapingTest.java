package dev.repairscope.internal.permit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReshapingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      "Credit Card"            | "credit_card"                  | true
      "A-1-2"                  | "A-12"                         | false
      "DE89 3704 0044"         | "DE8937040044"                 | true
      "(030) 555-1234"         | "0305551234"                   | true
      "a.b@x.com"              | "a@b.x.com"                    | false
      "-5"                     | "5"                            | false
      "March 5, 2026"          | "2026-03-05"                   | true
      "25/03/2026"             | "2026-03-25"                   | true
      "04/03/2026"             | "2026-03-04"                   | false
      "2026-03-05 14:00"       | "2026-03-05T14:00:00"          | true
      "high priority"          | "high"                         | true
      "not high"               | "high"                         | false
      "high or low"            | "high"                         | false
      "urgent"                 | "high"                         | false
      "on"                     | true                           | true
      "on"                     | false                          | false
      "a, b"                   | ["a", "b"]                     | true
      "a, b"                   | ["a"]                          | false
      "ab"                     | ["a", "b"]                     | false
      ["a", "b"]               | "a\\nb"                        | true
      ["a", "b"]               | "b\\na"                        | false
      {"a": 1}                 | "{ \\"a\\": 1 }"                | true
      "12 USD"                 | {"amount": 12, "unit": "USD"}  | true
      "{from: A, to: B, x: }"  | {"from": "B", "to": "A"}       | false
      "{from: A, to: B, x: null" | {"to": "B", "from": "A"}     | true
      """)
  void aValueMayChangeItsFormButNotItsMeaning(String sent, String now, boolean kept) {
    JsonNode pair = ArgumentJson.parse("{\"sent\":" + sent + ",\"now\":" + now + "}").orElseThrow();

    assertThat(
            new Reshaping("{\"enum\":[\"high\",\"low\"]}").keeps(pair.get("sent"), pair.get("now")))
        .isEqualTo(kept);
  }
}
