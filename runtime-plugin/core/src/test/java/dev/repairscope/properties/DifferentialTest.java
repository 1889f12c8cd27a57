package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The same random agent meets the same faults on stock LangChain4j and through RepairScope. */
class DifferentialTest {
  @Test
  void bothDoTheSameUnlessANamedDifferenceApplies() {
    assertThat(Sweep.unexplained(Divergence.class)).isEmpty();
  }

  @Test
  void theManualListsExactlyTheseDifferences() throws IOException {
    Matcher rows =
        Pattern.compile("(?m)^\\| \\*\\*(.+?)\\*\\*")
            .matcher(
                Files.readString(
                    Path.of(System.getProperty("repairscope.root"), "docs/differences.md")));

    assertThat(rows.results().map(row -> row.group(1).toUpperCase(Locale.ROOT).replace(' ', '_')))
        .containsExactlyElementsOf(Stream.of(Difference.values()).map(Enum::name).toList());
  }
}
