package dev.repairscope.benchmarks.regions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.internal.region.Bounds;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegionsCommandTest {
  private static final String GRAPH =
      ("{'id':'g','target':'end','nodes':[{'id':'ok','error':0},{'id':'bad','error':0.7},"
              + "{'id':'end','error':0.9}],'edges':[{'from':'ok','to':'bad'},"
              + "{'from':'bad','to':'end'}]}")
          .replace('\'', '"');

  @TempDir Path folder;
  private final StringWriter output = new StringWriter();

  private int regions(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("graphs.jsonl"), content);
    return Main.commandLine()
        .setOut(new PrintWriter(output))
        .setErr(new PrintWriter(output))
        .execute("regions", file.toString(), "--warm-up=0", "--json=" + folder.resolve("out.json"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void selectsFromAFileWithoutAnswersHoweverItWasSaved(Charset charset) throws IOException {
    assertThat(regions(("\uFEFF" + GRAPH + "\r\n\r\n").getBytes(charset))).isZero();

    JsonNode graph =
        new ObjectMapper().readTree(folder.resolve("out.json").toFile()).at("/graphs/0");
    assertThat(graph.get("id").asText()).isEqualTo("g");
    assertThat(graph.get("nodes").toString()).isEqualTo("[\"bad\"]");
    assertThat(graph.get("micros").asDouble()).isPositive();
    assertThat(output.toString()).contains("ancestors", "wm-sar-no-pruning");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.7           | -1         | "error" must be a number
          0.7           | "high"     | "error" must be a number
          "to":"end"    | "to":"fin" | "fin" is not the id of a node
          "id":"ok"     | "id":"bad" | two nodes have the id "bad"
          "edges"       | "links"    | "edges" must be a list of edges, but is missing
          }]}           | }]         | not valid JSON
          """)
  void namesTheLineAndTheFault(String good, String bad, String message) throws IOException {
    String lines = GRAPH + "\n" + GRAPH.replace(good, bad);

    assertThat(regions(lines.getBytes(UTF_8))).isEqualTo(2);
    assertThat(output.toString()).contains("graphs.jsonl, line 2", message);
  }

  @Test
  void theNoiseOfALargeGraphDoesNotHideItsRootCause() {
    for (boolean cyclic : new boolean[] {true, false}) {
      LabelledGraph large = GraphGenerator.generate(10_000, cyclic, 7);

      assertThat(WmSarVariant.PAPER.select(large.graph(), Bounds.ofNodes(20)))
          .contains(large.rootCause());
    }
  }
}
