package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"a\\/b", "a\u007fb", "a\u0085b", "a \u2028 b", "\\ud83d\\ude00", "\uFFFE", "<<"})
  void validJsonMeansWhatItMeansToAJsonParser(String text) throws IOException {
    String json = "{\n\t\"%s\"\n\t:[\"%s\",1,true,null]}".formatted(text, text);

    assertThat(YamlReader.read(json, "p").toJson()).isEqualTo(new ObjectMapper().readTree(json));
  }

  @Test
  void faultsKeepTheirLines() {
    assertThatThrownBy(() -> YamlReader.read("{\"a\":1,\n\"a\":2}", "p"))
        .hasMessageContaining("p:2: the key \"a\" is repeated from line 1");
    assertThatThrownBy(() -> YamlReader.read("{\"a\":\n" + "[".repeat(9_000), "p"))
        .hasMessageContaining("p:2: nested deeper");
    assertThatThrownBy(() -> YamlReader.read("[" + "1,".repeat(YamlReader.MAX_VALUES) + "1]", "p"))
        .hasMessageContaining("over the limit");
  }

  @Test
  void whatIsNearlyJsonIsReadAsYaml() {
    assertThat(YamlReader.read("{\n\t\"a\": 1, # one\n\tb: 2,\n}", "p").toJson())
        .hasToString("{\"a\":1,\"b\":2}");
  }

  @Test
  void aBlockKeepsItsLineBreaksUnlessItIsOneReference() {
    assertThat(
            YamlReader.read("- |+\n  a\n\n- |\n  b\n- |\n  ${c}\n- |\n  ${c} ${d}\n", "p")
                .toJson()
                .valueStream()
                .map(JsonNode::asText))
        .containsExactly("a\n\n", "b\n", "${c}", "${c} ${d}\n");
  }
}
