package dev.repairscope.benchmarks.graphs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.graphs.Events.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src,dst,time\nann,bo,10\nbo,cy,20\n",
        "\uFEFFSrc;Dst;Time\r\n\r\nbo;cy;2e1\r\nann;bo;10.0\r\n;;\r\n",
        "src,dst,time\n\"Lee, Ann\",bo,10\nbo,cy,20\n",
        "src\tnote\tdst\ttime\nann\t\tbo\t10\nbo\t\tcy\t20\n",
        "# contacts\ntime\tweight\tsrc\tdst\n10\t1\t\"ann\"\t bo \n20\t-3\tbo\tcy"
      })
  void aFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
    Path wide = Files.writeString(folder.resolve("g.csv"), text, UTF_16);
    Path zipped = folder.resolve("g.csv.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(text.getBytes(UTF_8));
    }

    for (Path file : List.of(wide, zipped)) {
      assertThat(Events.read(file).events())
          .containsExactly(new Event(1, 0, 10), new Event(0, 2, 20));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src,dst,when/a,b,1     | line 1: the header must name the columns [src, dst, time]
          src,dst,time//a,b,noon | line 3: time must be a plain number, but is "noon"
          src,dst,time/a,b,NaN   | line 2: time must be a plain number
          src,dst,time/a,b,1e999 | line 2: time must be a plain number
          src,dst,time/a,b,1,000 | line 2: there are more cells
          src,dst,time/a,,1      | line 2: dst is empty
          src,dst,time/a,"b,1    | line 2: not valid CSV
          /src,dst,time/a,b,1/a  | line 4: dst is empty
          src,dst,time           | has no rows
          """)
  void aBadFileIsNamedWithItsLine(String text, String cause) throws IOException {
    Path file = Files.writeString(folder.resolve("g.csv"), text.replace('/', '\n'));

    assertThatThrownBy(() -> Events.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("g.csv", cause);
  }

  @Test
  void trainingFramesDoNotDependOnWhatHappensLater() {
    Snapshots calm = new Snapshots(ring(0), 5, 10, Snapshots.Edges.OF_THE_WINDOW);
    Snapshots changed = new Snapshots(ring(2), 5, 10, Snapshots.Edges.OF_THE_WINDOW);

    assertThat(calm.training().frames()).hasSize(7);
    assertThat(changed.training()).usingRecursiveComparison().isEqualTo(calm.training());
    assertThat(changed.test().frame(0).graph().weight(0, 3)).isEqualTo(1);
    assertThat(calm.test().frame(0).graph().weight(0, 3)).isZero();
  }

  /** Each node writes to the next, and in the last 30% to one that is further on. */
  private static Events ring(int further) {
    return new Events(
        Path.of("ring"),
        5,
        IntStream.range(0, 70)
            .mapToObj(i -> new Event(i % 5, (i + 1 + (i < 49 ? 0 : further)) % 5, i))
            .toList());
  }
}
