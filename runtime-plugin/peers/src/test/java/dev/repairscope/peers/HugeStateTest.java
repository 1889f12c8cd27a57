package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged files of 21 MB, which is under the limit, are read in a JVM with a heap of 48 MB. */
class HugeStateTest {
  private static final int BYTES = 21_000_000;
  private static final String START = "{\"version\": 1, \"group\": \"add\", \"tracks\": [";
  private static final String TRACK =
      """
      {"peer": "a", "ability": "add", "task_type": "#", "state": "ISOLATED", "scores": [0], "shortfalls": [1],
       "strikes": 2, "evidence": 8.9, "loss": 1, "weight": 9.5, "passes": 0, "until_probe": 4},
      """;

  @Test
  void aHugeDamagedFileIsRefusedAndChangesNothing(@TempDir Path folder) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx48m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                HugeStateTest.class.getName(),
                folder.resolve("peers.json").toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
  }

  public static void main(String[] arguments) throws IOException {
    Path file = Path.of(arguments[0]);
    assertRefused(file, START + "{\"scores\": [", "0,");
    assertRefused(file, START + "{\"peer\": \"", "aaaa");
    assertRefused(file, START + "{\"loss\": ", "1111");
    assertRefused(file, START + "{\"", "aaaa");
    assertRefused(file, START, "[[[[");
    assertRefused(file, START, "{},");
    assertRefused(file, START, TRACK);
    assertRefused(file, "{", "\"key#\": 0,");
  }

  /**
   * Repeats a part up to the size, with its number in place of any #, and cuts the file off there.
   */
  private static void assertRefused(Path file, String start, String part) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(start);
      boolean numbered = part.contains("#");
      for (int count = 0, size = 0; size < BYTES; count++) {
        String next = numbered ? part.replace("#", String.valueOf(count)) : part;
        out.write(next);
        size += next.length();
      }
    }
    PeerGroup group = new Rig("").three().build();

    assertThatThrownBy(() -> group.restore(file))
        .as(start + part)
        .isInstanceOf(IOException.class)
        .hasMessageContaining("damaged");
    assertThat(group.state("a")).isEqualTo(PeerState.NORMAL);
  }
}
