package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.benchmarks.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
  @TempDir Path folder;

  @Test
  void thePageStandsAloneWithEveryChartAndATraceBehindEveryLink() throws IOException {
    Path file = folder.resolve("page.html");

    Outcome outcome =
        Outcome.of(
            folder,
            "--limit=4",
            "--arms=stock-retry,tiered-wm-sar",
            "--outage-rate=0.3",
            "--sweep-outage-rate=0",
            "--sweep-chain=2",
            "--html=" + file);

    String page = Files.readString(file);
    assertThat(outcome.exit()).isZero();
    assertThat(page)
        .contains("SIMULATED", "&gt; go to ", "[outage on ", "[Repaired: ")
        .contains(Table.format("%,d", outcome.figure("stock-retry", "money/agent/cached")))
        .doesNotContain("NaN", "Infinity", "http:", "https:", "src=");
    assertThat(Pattern.compile("<svg ").matcher(page).results()).hasSize(7);
    assertThat(
            Pattern.compile("href=\"#(trace.*?)\"").matcher(page).results().map(it -> it.group(1)))
        .hasSize(4 * 2)
        .allMatch(id -> page.contains("id=\"" + id + "\""));
  }
}
