package dev.repairscope.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.internal.text.BoundedPattern;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskerTest {
  private final Masker masker = new Masker(List.of(BoundedPattern.compile("CARD-\\d+")));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://db/shop?user=app&password=hunter2&ssl=true",
        "redis://:hunter2@cache:6379",
        "postgres:\\/\\/bob:hunter2@db\\/x",
        "line\\nBearer abc.hunter2",
        "\"password\" :\n  \"hunter2\"",
        "{\"name\":\"DB_PASSWORD\",\"value\":\"hunter2\"}",
        "{\"passwords\":[\"hunter2\"]}",
        "{\"password\":{\"value\":\"hunter2\"}}",
        "amqp://app:p@ss/hunter2@broker",
        "Server=db;Uid=app;Pwd=hunter2;",
        "jdbc:oracle:thin:app/hunter2@db",
        "{\"client_secret\": \"two words hunter2\"}",
        "{\\\"apiKey\\\":\\\"hunter2\\\"}",
        "PASSWORD : 'a hunter2'",
        "Authorization: Basic aHVudGVyMg==hunter2",
        "sent Bearer abc.hunter2",
        "X-Api-Key: hunter2",
        "\"X-Api-Key\": [\"hunter2\"]",
        "Cookie: theme=dark; session=hunter2",
        "Authorization: ApiKey hunter2",
        "Authorization: 0123456789abcdefhunter2",
        "https://0123456789abcdefhunter2@git.example/a",
        "https://maps.example/find?key=hunter2&q=a",
        "<wsse:Password>hunter2</wsse:Password>",
        "mysqldump --password hunter2 failed",
        "CREATE USER app IDENTIFIED BY 'hunter2'",
        "{\"password\":\"a\\\"hunter2\"}",
        "password => hunter2",
        "DB_PASS=hunter2",
        "token=hunter2",
        "{\"token\": \"hunter2\"}",
        "Invalid token: 9f8ehunter2",
        "access_token=hunter2&page=2",
        "X-Amz-Signature=0a1bhunter2",
        "password: is-hunter2",
        "password=null.hunter2",
        "postgres://app:12hunter2@db/shop",
        "whsec_abcdefghijhunter2",
        "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nhunter2",
        "Incorrect API key provided: sk-proj-abcdefghijhunter2",
        "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----"
      })
  void credentialsAreMasked(String text) {
    assertThat(masker.error(text)).doesNotContain("hunter2").contains("***");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GET https://example.com:8443/a?b=c failed",
        "The password has expired",
        "A bearer token is needed",
        "Authorization: declined for card 4",
        "max_tokens: 100 is too few",
        "Unexpected token: else",
        "Unexpected token: sha256Digest",
        "Unknown token: ')' at line 4",
        "nextPageToken=Ab12Cd",
        "{\"next_page_token\":\"CiAKGjBpNDd2Nmp2Zml2cXRw\"}",
        "{\"token\":\"ETH\"}",
        "register.password: size must be between 8 and 64",
        "{\"password\":\"must not be blank\",\"apiKey\":null}",
        "apiKey: required",
        "assert password == expected",
        "No method with the signature: calculateTotal(int)",
        "GET http://localhost:8080/users/bob@example.com failed",
        "GET /settings?key=theme failed",
        "PWD=/home/app",
        "tests_pass: 12",
        "Bad credentials: check your settings",
        "No such task-management-dashboard-view"
      })
  void otherTextIsLeftAlone(String text) {
    assertThat(masker.error(text)).isEqualTo(text);
  }

  @Test
  void aPasswordOfPlainLettersIsMasked() {
    assertThat(masker.error("password: letmein was rejected"))
        .isEqualTo("password: *** was rejected");
  }

  @Test
  void textIsCutOnlyAboveTheLimit() {
    String longest = "x".repeat(8_000);

    assertThat(masker.error(longest)).isEqualTo(longest);
    assertThat(masker.error("head" + longest + "tail"))
        .startsWith("head")
        .endsWith("tail")
        .contains("characters cut")
        .hasSizeLessThanOrEqualTo(8_000);
  }

  @Test
  void aPatternThatRunsOutOfStepsHidesTheWholeText() {
    Masker costly =
        new Masker(List.of(BoundedPattern.compile("[0-9a-f]+-[0-9a-f]+-secret|(.*a){12}!")));

    assertThat(costly.error("a".repeat(200) + " 12-34-secret"))
        .startsWith("[withheld")
        .doesNotContain("12-34");
  }

  @Test
  void theUsersOwnPatternsAreMaskedToo() {
    assertThat(masker.error("CARD-4111 declined")).isEqualTo("*** declined");
  }

  @Test
  void aSecretIsMaskedBeforeACutCanSeparateItFromItsLabel() {
    for (int after = 3_960; after < 4_000; after++) {
      String text = "x ".repeat(100_000) + "password=hunter2hunter2 " + "y".repeat(after);

      assertThat(masker.error(text)).doesNotContain("r2").hasSizeLessThanOrEqualTo(8_000);
    }
  }
}
