package dev.repairscope.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.internal.text.RarePattern;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CredentialSearchTest {
  private static final List<String> PIECES =
      List.of(
          " ",
          "\n",
          "\"",
          "é",
          "x",
          "=",
          ": ",
          "@",
          "q7Xk2mW9q7Xk2mW9q7Xk2mW9",
          "://u:",
          "https://",
          "jdbc:oracle:thin:u/",
          "Bearer ",
          "Authorization: ",
          "cookie: a=",
          "<token>",
          "--secret ",
          "?key=",
          "PASSWORD=",
          "SECRET\",\"value\":",
          "\\nBearer ",
          "page",
          "token=",
          "sig=",
          "sk-",
          "ghp_",
          "-----BEGIN PRIVATE KEY-----");

  @Test
  void theQuickSearchFindsWhatEachPatternDoes() {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(12, 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining()))
            .limit(5_000)
            .toList();

    for (Pattern pattern : Credentials.PATTERNS) {
      RarePattern quick = new RarePattern(pattern);
      List<String> expected =
          texts.stream().map(text -> pattern.matcher(text).replaceAll("#")).toList();

      assertThat(expected).as("%s is tried", pattern).isNotEqualTo(texts);
      assertThat(texts).map(text -> quick.replaceAll(text, match -> "#")).isEqualTo(expected);
    }
  }
}
