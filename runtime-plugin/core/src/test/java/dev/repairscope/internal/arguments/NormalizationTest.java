package dev.repairscope.internal.arguments;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class NormalizationTest {
  @TestFactory
  List<DynamicTest> eachLineOfTheTableHasItsOutcome() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (var table = getClass().getResourceAsStream("normalization.txt")) {
      String members = "{}";
      for (String line : new String(table.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("tool: ")) {
          members = line.substring("tool: ".length());
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          ArgumentSchema schema = Schemas.tool(members);
          String[] sides = line.replace('⏎', '\n').split(" ==> ", 2);
          tests.add(DynamicTest.dynamicTest(line, () -> verify(schema, sides[0], sides[1])));
        }
      }
    }
    return tests;
  }

  private static void verify(ArgumentSchema schema, String raw, String expected) {
    Reading reading = schema.read(raw, true, true);
    assertThat(Schemas.outcome(reading)).as("%s gave %s", raw, reading).isEqualTo(expected);
    if (Schemas.runs(reading)) {
      assertThat(schema.read(reading.text(), true, true)).isInstanceOf(Reading.Valid.class);
    }
  }

  @Test
  void aTurkishDefaultLocaleChangesNothing() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      Reading reading =
          Schemas.tool("{id:'LIMIT|FILL',x:'number'}").read("{ID:'limit',x:'1.5'}", true, true);
      assertThat(reading.text()).isEqualTo("{\"id\":\"LIMIT\",\"x\":1.5}");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsAreRead() {
    String raw = "\uFEFF```json\r\n{\r\n\u00A0\"n\": 1 // one\r\n}\r\n```\r\n";
    assertThat(Schemas.tool("{n:'integer'}").read(raw, true, true).text()).isEqualTo("{\"n\":1}");
  }
}
