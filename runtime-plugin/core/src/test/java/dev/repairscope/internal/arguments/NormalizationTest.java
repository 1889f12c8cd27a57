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
      ReadOptions options = Schemas.WRITE;
      for (String line : new String(table.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("tool: ") || line.startsWith("read: ")) {
          members = line.substring("tool: ".length());
          options = line.startsWith("read: ") ? Schemas.READ : Schemas.WRITE;
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          ArgumentSchema schema = Schemas.tool(members);
          ReadOptions chosen = options;
          String[] sides = line.replace('⏎', '\n').split(" ==> ", 2);
          tests.add(
              DynamicTest.dynamicTest(line, () -> verify(schema, chosen, sides[0], sides[1])));
        }
      }
    }
    return tests;
  }

  private static void verify(
      ArgumentSchema schema, ReadOptions options, String raw, String expected) {
    Reading reading = schema.read(raw, options);
    assertThat(Schemas.outcome(reading)).as("%s gave %s", raw, reading).isEqualTo(expected);
    if (Schemas.runs(reading)) {
      assertThat(schema.read(reading.text(), Schemas.WRITE)).isInstanceOf(Reading.Valid.class);
    }
  }

  @Test
  void aTurkishDefaultLocaleChangesNothing() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      Reading reading =
          Schemas.tool("{id:'LIMIT|FILL',x:'number'}").read("{ID:'limit',x:'1.5'}", Schemas.WRITE);
      assertThat(reading.text()).isEqualTo("{\"id\":\"LIMIT\",\"x\":1.5}");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsAreRead() {
    String raw = "\uFEFF```json\r\n{\r\n\u00A0\"n\": 1 // one\r\n}\r\n```\r\n";
    assertThat(Schemas.tool("{n:'integer'}").read(raw, Schemas.WRITE).text())
        .isEqualTo("{\"n\":1}");
  }
}
