package dev.repairscope.jdbc;

import static dev.repairscope.jdbc.Entries.NOON;
import static dev.repairscope.jdbc.Entries.entry;
import static dev.repairscope.jdbc.Entries.started;
import static dev.repairscope.jdbc.Entries.winners;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every ledger must do. */
abstract class LedgerContract {
  static final Instant EXPIRED = NOON.plus(Ledger.RETENTION).plusMillis(1);

  Ledger ledger;

  abstract Ledger open();

  @BeforeEach
  void openLedger() {
    ledger = open();
  }

  @Test
  void theFirstClaimIsStoredAndTheSecondIsShownIt() {
    Entry first = started("a");

    assertThat(ledger.claim(first)).isEmpty();
    assertThat(ledger.claim(started("a"))).contains(first);
    assertThat(ledger.find("a")).contains(first);
    assertThat(ledger.find("A")).isEmpty();
  }

  @Test
  void onlyTheCurrentRevisionCanBeReplacedOrRemoved() {
    Entry first = started("a");
    Entry done = first.changed(State.DONE, NOON.plusSeconds(1), "Paid", true);
    assertThat(ledger.replace(first, done)).isFalse();
    ledger.claim(first);

    assertThat(ledger.replace(first, done)).isTrue();
    assertThat(ledger.replace(first, started("a"))).isFalse();
    assertThat(ledger.replace(first, null)).isFalse();
    assertThat(ledger.find("a")).contains(done);
    assertThat(ledger.replace(done, null)).isTrue();
    assertThat(ledger.claim(started("a"))).isEmpty();
  }

  @Test
  void ofThoseWhoRaceForAClaimOrATakeoverOneWins() throws Exception {
    for (int round = 0; round < 15; round++) {
      String id = "key-" + round;
      assertThat(winners(6, () -> ledger.claim(started(id)).isEmpty())).isOne();
      Entry held = ledger.find(id).orElseThrow();
      assertThat(winners(6, () -> ledger.replace(held, started(id)))).isOne();
    }
  }

  @Test
  void ofThoseWhoRaceForAnExpiredEntryOneWins() throws Exception {
    for (int round = 0; round < 10; round++) {
      String id = "key-" + round;
      ledger.claim(entry(id, State.DONE, NOON));
      assertThat(winners(6, () -> ledger.claim(entry(id, State.STARTED, EXPIRED)).isEmpty()))
          .isOne();
    }
  }

  @Test
  void anIdThatIsClaimedAndFreedOverAndOverNeverHasTwoHolders() throws Exception {
    Callable<Boolean> freesEveryClaim =
        () -> {
          boolean freed = true;
          for (int i = 0; i < 30; i++) {
            Entry mine = started("a");
            freed &= ledger.claim(mine).isPresent() || ledger.replace(mine, null);
          }
          return freed;
        };

    assertThat(winners(4, freesEveryClaim)).isEqualTo(4);
  }

  @ParameterizedTest
  @EnumSource
  void finishedEntriesExpireAndUnknownOnesNever(State state) {
    Entry old = entry("a", state, NOON);
    ledger.claim(old);
    Entry late = entry("a", State.STARTED, EXPIRED);

    assertThat(ledger.claim(entry("a", State.STARTED, EXPIRED.minusMillis(1)))).contains(old);
    assertThat(ledger.claim(late).isPresent()).isEqualTo(state.isUnknown());
    assertThat(ledger.find("a")).contains(state.isUnknown() ? old : late);
  }

  @Test
  void unknownEntriesAreListedOldestFirst() {
    Entry newer = entry("a", State.STARTED, NOON.plusSeconds(1));
    Entry older = entry("b", State.UNKNOWN, NOON);
    Stream.of(newer, older, entry("c", State.DONE, NOON), entry("d", State.NOT_DONE, NOON))
        .forEach(ledger::claim);

    assertThat(ledger.unknown()).containsExactly(older, newer);
  }

  @Test
  void anUnknownEntryIsSettledOnce() {
    ledger.claim(started("a"));
    ledger.claim(started("b"));

    assertThat(ledger.settle("a", true)).isTrue();
    assertThat(ledger.settle("b", false)).isTrue();
    assertThat(ledger.settle("a", false)).isFalse();
    assertThat(ledger.settle("absent", true)).isFalse();
    assertThat(ledger.find("a").map(Entry::state)).contains(State.DONE);
    assertThat(ledger.find("b").map(Entry::state)).contains(State.NOT_DONE);
  }

  @Test
  void anyTextSurvives() {
    List<String> texts =
        List.of(
            "",
            "\0",
            "a\0b",
            "\\u0000",
            "\ud800",
            "\udc00\ud800",
            "?",
            "é支付😀",
            "'\"; --\\",
            " \r\n",
            "007",
            "7");
    for (String text : texts) {
      String longest = text.repeat(8_000 / Math.max(1, text.length()));
      Entry entry =
          new Entry(
              text,
              text,
              State.UNKNOWN,
              text,
              new ToolCall(text, longest),
              false,
              text,
              text,
              NOON,
              longest,
              true);

      assertThat(ledger.claim(entry)).isEmpty();
      assertThat(ledger.find(text)).contains(entry);
      assertThat(ledger.replace(entry, entry.changed(State.DONE, NOON, text, true))).isTrue();
    }
  }

  @Test
  void anInterruptedThreadRecordsItsEndingAndStaysInterrupted() {
    Entry entry = started("a");
    ledger.claim(entry);

    Thread.currentThread().interrupt();
    boolean replaced = ledger.replace(entry, entry.changed(State.UNKNOWN, NOON, "", false));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(replaced).isTrue();
  }
}
