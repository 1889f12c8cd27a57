package dev.repairscope.jdbc;

import static dev.repairscope.jdbc.Entries.NOON;
import static dev.repairscope.jdbc.Entries.entry;
import static dev.repairscope.jdbc.Entries.started;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a ledger must do besides if it is stored. Each {@link #open} stands for another process. */
abstract class DurableLedgerContract extends LedgerContract {
  abstract void execute(String sql) throws SQLException;

  @Test
  void anotherProcessSeesAClaimAtOnce() {
    Entry first = started("a");
    ledger.claim(first);

    assertThat(open().claim(started("a"))).contains(first);
  }

  @Test
  void expiredEntriesAreDeletedABatchAtATime() throws SQLException {
    ledger.claim(entry("done", State.DONE, NOON));
    ledger.claim(entry("lost", State.UNKNOWN, NOON));
    ledger.claim(entry("recent", State.DONE, NOON.plusMillis(1)));
    execute(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)"
            + " INSERT INTO repairscope_ledger SELECT 'old' || i, revision, state, i, details"
            + " FROM n, repairscope_ledger WHERE id = 'done'");

    ledger.claim(entry("x", State.STARTED, EXPIRED));
    ledger.claim(entry("y", State.STARTED, EXPIRED));

    assertThat(
            Stream.of("old1", "old1500", "done", "lost", "recent")
                .filter(id -> ledger.find(id).isPresent()))
        .containsExactly("lost", "recent");
  }

  @Test
  void aRowOfVersionOneIsRead() throws SQLException {
    ledger.unknown();
    execute(
        """
        INSERT INTO repairscope_ledger VALUES ('a', 'r', 'DONE', 5, '{"scope": "s", "tool": "pay",
          "arguments": "{}", "keyed": true, "fingerprint": "f", "idempotencyKey": "k",
          "result": "Paid", "resultIsWhole": true}')
        """);

    assertThat(ledger.find("a"))
        .contains(
            new Entry(
                "a",
                "r",
                State.DONE,
                "s",
                new ToolCall("pay", "{}"),
                true,
                "f",
                "k",
                Instant.ofEpochMilli(5),
                "Paid",
                true));
  }

  @ParameterizedTest
  @ValueSource(strings = {"details = '{'", "details = '{}'", "details = 'null'", "state = 'done'"})
  void aDamagedEntryDoesNotFreeItsKey(String damage) throws SQLException {
    ledger.claim(started("a"));
    execute("UPDATE repairscope_ledger SET " + damage);

    assertThatThrownBy(() -> ledger.claim(started("a")))
        .hasMessageContaining("damaged (the entry a cannot be read)");
  }

  @Test
  void aNewerLedgerIsRefused() throws SQLException {
    ledger.unknown();
    execute("UPDATE repairscope_ledger_version SET version = 2");

    assertThatThrownBy(() -> open().claim(started("a")))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("version 2", "Upgrade RepairScope");
    assertThat(ledger.find("a")).isEmpty();
  }
}
