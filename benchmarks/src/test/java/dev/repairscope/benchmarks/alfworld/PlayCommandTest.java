package dev.repairscope.benchmarks.alfworld;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.benchmarks.Main;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void playsCommandsAsWindowsSavesThem(Charset charset) {
    Game game = GameGenerator.generate(5, 1).get(0);
    String commands = "\uFEFF" + String.join(" \r\n\r\n", game.walkthrough());
    StringWriter out = new StringWriter();
    InputStream keyboard = System.in;
    System.setIn(new ByteArrayInputStream(commands.getBytes(charset)));
    try {
      assertThat(Main.commandLine().setOut(new PrintWriter(out)).execute("play", "--seed", "5"))
          .isZero();
    } finally {
      System.setIn(keyboard);
    }

    assertThat(out.toString().strip())
        .contains("Your task is to: " + game.task(), "You pick up")
        .doesNotContain("Nothing happens.")
        .endsWith("You won!");
  }
}
