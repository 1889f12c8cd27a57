package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private final ArgumentSchema anything = Schemas.value("{}");

  private static String nested(int depth) {
    return "{\"v\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
  }

  private static void assertPastLimit(Reading reading, String limit) {
    assertThat(reading instanceof Reading.Unusable unusable ? unusable.reason() : "usable")
        .contains(limit);
  }

  @Test
  void nestingIsAllowedUpToTheLimitAndNoFurther() {
    assertThat(anything.read(nested(100), Schemas.WRITE)).isInstanceOf(Reading.Valid.class);
    assertPastLimit(anything.read(nested(101), Schemas.WRITE), "100 levels");
    assertPastLimit(
        anything.read("```" + nested(500_000), new ReadOptions(true, false, false)), "100 levels");
  }

  @Test
  void nestingHiddenInAStringCounts() {
    String raw = "{\"v\":\"" + "[".repeat(100) + "]".repeat(100) + "\"}";

    assertPastLimit(Schemas.value("{type:'array'}").read(raw, Schemas.WRITE), "100 levels");
  }

  @Test
  void sizeIsAllowedUpToTheLimitAndNoFurther() {
    String largest = "{\"v\":\"" + "x".repeat(Limits.CHARACTERS - 8) + "\"}";

    assertThat(anything.read(largest, Schemas.WRITE) instanceof Reading.Valid).isTrue();
    assertPastLimit(anything.read(largest + " ", Schemas.WRITE), "5000000 characters");
  }

  @Test
  void endlessNumbersAreRefused() {
    assertPastLimit(
        anything.read("{\"v\":" + "9".repeat(1001) + "}", Schemas.WRITE), "1000 digits");
    assertPastLimit(anything.read("{\"v\":1e99999999999}", Schemas.WRITE), "1000 digits");
  }

  @Test
  void endlessQuotingIsRefused() {
    String raw = "{\"v\":1}";
    for (int layer = 0; layer < 8; layer++) {
      raw = TextNode.valueOf(raw).toString();
    }

    assertThat(anything.read(raw, Schemas.WRITE).text()).isEqualTo("{\"v\":1}");
    assertPastLimit(anything.read(TextNode.valueOf(raw).toString(), Schemas.WRITE), "8 layers");
  }

  @Test
  void faultsAndChangesAreBounded() {
    ArgumentSchema ids = Schemas.tool("{ids:['integer']}");
    var faulty = (Reading.Faulty) ids.read("{ids:[" + "'x',".repeat(5000) + "]}", Schemas.WRITE);
    var mended =
        (Reading.Normalized) ids.read("{ids:[" + "'1',".repeat(5000) + "]}", Schemas.WRITE);

    assertThat(faulty.faults()).hasSize(20);
    assertThat(mended.changes()).hasSize(11).endsWith("4991 more changes");
  }

  @Test
  void recursiveAlternativesDoNotTakeExponentialTime() {
    ArgumentSchema twins =
        Schemas.raw(
            """
            {anyOf:[{type:'object',properties:{next:{$ref:'#'},a:{type:'integer'}}},
                    {type:'object',properties:{next:{$ref:'#'},b:{type:'integer'}}}]}
            """);
    String down = "{\"next\":".repeat(90);

    assertThat(twins.read(down + "{}" + ",\"b\":1}".repeat(90), Schemas.WRITE))
        .isInstanceOf(Reading.Valid.class);
    assertPastLimit(twins.read(down + "7" + "}".repeat(90), Schemas.WRITE), "steps");
  }
}
