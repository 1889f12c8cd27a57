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
        "No such task-management-dashboard-view"
      })
  void otherTextIsLeftAlone(String text) {
    assertThat(masker.error(text)).isEqualTo(text);
  }

  @Test
  void theUsersOwnPatternsAreMaskedToo() {
    assertThat(masker.error("CARD-4111 declined")).isEqualTo("*** declined");
  }

  @Test
  void aSecretIsMaskedBeforeACutCanSeparateItFromItsLabel() {
    for (int after = 960; after < 1_000; after++) {
      String text = "x ".repeat(100_000) + "password=hunter2hunter2 " + "y".repeat(after);

      assertThat(masker.error(text)).doesNotContain("r2").hasSizeLessThanOrEqualTo(2_000);
    }
  }
}
