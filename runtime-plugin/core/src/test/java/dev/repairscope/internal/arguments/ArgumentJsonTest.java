package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentJsonTest {
  private static String canonical(String json) {
    return ArgumentJson.canonical(Schemas.json(json));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {a:1,b:{c:2,d:3}}      | {b:{d:3,c:2,e:null},a:1} | true
          100                    | 1.00e2                   | true
          0                      | -0.0                     | true
          1e30                   | 1000000000000000000000000000000 | true
          100e2147483645         | 1000e2147483644          | true
          9223372036854775783    | 9223372036854775783.0    | true
          9223372036854775783    | 9223372036854775784      | false
          0.1                    | 0.10000000000000000001   | false
          1                      | '1'                      | false
          [1,2]                  | [2,1]                    | false
          [null]                 | []                       | false
          {a:'x","b":"y'}        | {a:'x',b:'y'}            | false
          """)
  void canonicalTextIsEqualExactlyWhenTheMeaningIs(String one, String other, boolean equal) {
    assertThat(canonical(one).equals(canonical(other))).isEqualTo(equal);
  }

  @Test
  void treesBuiltElsewhereAreComparedByValue() {
    ObjectNode built = JsonNodeFactory.instance.objectNode().put("a", 100.0).put("b", 0.1);

    assertThat(ArgumentJson.canonical(built)).isEqualTo(canonical("{a:100,b:0.10}"));
    assertThat(ArgumentJson.canonical(built.put("b", Double.NaN))).contains("NaN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[]", "{a:1}", "{}{}", "{} x", "{\"a\":1,\"a\":1}", "{"})
  void onlyOneStrictObjectIsAnObject(String text) {
    assertThat(ArgumentJson.isObject(text)).isFalse();
  }

  @Test
  void numbersAreWrittenAsTheyWereSent() {
    String text = "{\"a\":1.10,\"b\":0.0000001,\"c\":1e3,\"d\":-0.0,\"e\":null}";

    assertThat(ArgumentJson.parse(text).map(ArgumentJson::write)).contains(text);
  }
}
