package dev.repairscope.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextsTest {
  @ParameterizedTest
  @ValueSource(
      ints = {0x1B, 0x7F, 0x85, 0x9B, 0x61C, 0x200F, 0x2028, 0x202E, 0x2066, 0xD800, 0xE0041})
  void aQuotedControlCharacterIsEscapedAndReadsBack(int control) throws IOException {
    String name = "pay" + Character.toString(control) + "2J";

    String quoted = Texts.quote(name, 80);

    assertThat(quoted).matches("[ -~]+");
    assertThat(new ObjectMapper().readValue(quoted, String.class)).isEqualTo(name);
  }

  @Test
  void wordsOfAnyScriptStayAsTheyAre() {
    String words = "Schlüssel 鍵 😀 می\u200Cخواهم";

    assertThat(Texts.printable(words)).isEqualTo(words);
  }
}
