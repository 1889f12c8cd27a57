package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.testing.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class LedgerCommandTest {
  @RegisterExtension final Postgres postgres = new Postgres();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void unknownWritesAreListedAndSettled(boolean embedded) {
    String place = embedded ? folder.resolve("ledger.db").toString() : postgres.url();
    Ledger ledger =
        embedded ? JdbcLedger.embedded(Path.of(place)) : JdbcLedger.of(postgres.dataSource());
    ledger.claim(entry("a1", State.UNKNOWN, "order 7"));
    ledger.claim(entry("b2", State.STARTED, "order 8"));
    ledger.claim(entry("c3", State.DONE, "order 9"));

    assertThat(Invocation.of("ledger", "list", place).out())
        .containsSubsequence(
            "a1", "pay order 7", "unknown since 2026-01-01", "b2", "still running", "outcomes: 2")
        .doesNotContain("c3");
    assertThat(Invocation.of("ledger", "settle", place, "a1").exit()).isEqualTo(2);
    assertThat(Invocation.of("ledger", "settle", place, "a1", "--done", "--not-done").exit())
        .isEqualTo(2);
    assertThat(Invocation.of("ledger", "settle", place, "a1", "--done=false").exit()).isEqualTo(2);
    assertThat(Invocation.of("ledger", "settle", place, "a1", "--done").exit()).isZero();
    assertThat(Invocation.of("ledger", "settle", place, "b2", "--not-done").exit()).isZero();
    assertRefused("recorded as done", "settle", place, "a1", "--not-done");
    assertRefused("no entry a", "settle", place, "a", "--done");
    assertThat(ledger.find("a1").map(Entry::state)).contains(State.DONE);
    assertThat(ledger.find("b2").map(Entry::state)).contains(State.NOT_DONE);
  }

  @Test
  void storedTextCannotSteerTheTerminalOrPoseAsAnEntry() {
    Path file = folder.resolve("ledger.db");
    JdbcLedger.embedded(file).claim(entry("a1", State.UNKNOWN, "\u001b[2J\nforged\0"));

    assertThat(Invocation.of("ledger", "list", file.toString()).out())
        .contains("pay \\u001b[2J forged\\u0000")
        .doesNotContain("\u001b", "\nforged", "\0");
  }

  @Test
  void aMistypedPathCreatesNothing() throws IOException {
    assertRefused("no such file", "list", folder.resolve("typo/ledger.db").toString());
    assertRefused("no such file", "list", folder.toString());
    assertThat(folder).isEmptyDirectory();

    Path other = Files.createFile(folder.resolve("other"));
    assertRefused("empty", "list", other.toString());
    assertThat(other).isEmptyFile();

    Files.writeString(other, "tools: {}");
    assertRefused("not a RepairScope ledger", "settle", other.toString(), "a1", "--done");
    assertThat(other).hasContent("tools: {}");
  }

  @Test
  void aDatabaseWithoutALedgerGetsNone() {
    assertRefused("holds no ledger", "list", postgres.url());
    assertRefused("holds no ledger", "list", postgres.url());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ann:hunter2@127.0.0.1/shop",
        "jdbc:postgresql://ann:hunter2@127.0.0.1:5/shop",
        "jdbc:postgresql://127.0.0.1:port/shop?password=hunter2",
        "jdbc:mysql://127.0.0.1/shop?password=hunter2"
      })
  void aUrlThatCannotBeReadIsNotEchoed(String url) {
    Invocation run = Invocation.of("ledger", "list", url);

    assertThat(run.err()).contains("jdbc:postgresql://HOST").doesNotContain("hunter2");
  }

  @Test
  void theUserAndThePasswordMayComeFromTheEnvironment() {
    PGSimpleDataSource source = (PGSimpleDataSource) postgres.dataSource();
    assumeTrue(source.getPassword() != null, "The test server has no password");
    JdbcLedger.of(source).claim(entry("a1", State.UNKNOWN, "{}"));
    LedgerLocation place = new LedgerLocation();
    place.location = postgres.url().replaceAll("(user|password)=[^&]*&", "");

    assertThat(
            place
                .open(Map.of("PGUSER", source.getUser(), "PGPASSWORD", source.getPassword()))
                .unknown())
        .hasSize(1);
  }

  private static void assertRefused(String cause, String... arguments) {
    Invocation run =
        Invocation.of(
            Stream.concat(Stream.of("ledger"), Stream.of(arguments)).toArray(String[]::new));

    assertThat(run.exit()).isEqualTo(Main.BAD_INPUT);
    assertThat(run.err()).contains(cause).hasLineCount(1);
  }

  private static Entry entry(String id, State state, String arguments) {
    return new Entry(
        id,
        "1",
        state,
        "Shop/7",
        new ToolCall("pay", arguments),
        true,
        "",
        "key",
        Instant.parse("2026-01-01T12:00:00Z"),
        "",
        false);
  }
}
