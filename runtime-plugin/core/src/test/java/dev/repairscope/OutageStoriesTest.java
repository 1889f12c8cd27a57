package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.HttpException;
import dev.repairscope.RepairEvent.Failed;
import dev.repairscope.RepairEvent.Unrepaired;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Failures that people have reported about outages, side effects and error text. */
class OutageStoriesTest {
  @InEveryMode
  void aShortRateLimitOnAReadIsWaitedOut(Mode mode) {
    Rig rig = new Rig(mode, "tools: {search: {effect: read}}");
    FakeTool search =
        rig.tool("search", "query")
            .fails(new HttpException(429, "Retry-After: 2"))
            .returns("3 notes");
    rig.agent.calls("search", "{`query`:`tax`}");

    assertThat(rig.ask("Find my tax notes")).isEqualTo("done");

    assertThat(search.runs).hasSize(2);
    assertThat(rig.time.waits).containsExactly(Duration.ofSeconds(2));
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.turns()).isEqualTo(2);
    assertThat(rig.told()).isEqualTo("3 notes");
  }

  @InEveryMode
  void aWaitPastTheDeadlineIsReportedAtOnce(Mode mode) {
    Rig rig = new Rig(mode, "{budget: {time: 30s}, tools: {search: {effect: read}}}");
    FakeTool search =
        rig.tool("search").fails(new RetryLaterException("Quota used up", Duration.ofHours(1)));
    rig.agent.calls("search", "{}");

    rig.ask("Search");

    assertThat(search.runs).hasSize(1);
    assertThat(rig.time.waits).isEmpty();
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.told()).contains("Quota used up", "3600 s");
    assertThat(rig.events(Unrepaired.class).get(0).reason()).contains("3600 s");
  }

  @InEveryMode
  void anEmailWhoseAnswerWasLostIsNotSentAgain(Mode mode) {
    Rig rig = new Rig(mode, "tools: {send: {effect: write}}");
    FakeTool send =
        rig.tool("send", "to", "text").fails(new SocketTimeoutException("Read timed out"));
    rig.agent
        .calls("send", "{`to`:`a@example.com`,`text`:`Hi`}")
        .calls("send", "{`text`:`Hi`, `to`:`a@example.com`}");

    rig.ask("Send it");

    assertThat(send.runs).hasSize(1);
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.results())
        .hasSize(2)
        .allMatch(result -> result.text().contains("outcome is unknown"));
    assertThat(rig.report().unknownOutcomes()).extracting(ToolCall::tool).containsExactly("send");
  }

  @InEveryMode
  void aFinishedChargeIsShownToTheRewriteAndNeverReplayed(Mode mode) {
    Rig rig =
        new Rig(
            mode,
            """
            tools:
              ship: {max-tier: full, may-call: [charge, pack], full: {attempts: 2},
                     failures: [{message: not packed, no-effect: true}]}
            """);
    FakeTool charge = rig.tool("charge", "order").returns("Receipt R-7731");
    FakeTool pack = rig.tool("pack", "order");
    FakeTool ship = rig.tool("ship", "receipt").fails(new IllegalStateException("not packed"));
    rig.agent.calls("charge", "{`order`:`A-15`}").calls("ship", "{`receipt`:`R-7731`}");
    rig.repairer
        .calls(call("charge", "{`order`:`A-15`}"), call("ship", "{`receipt`:`R-7731`}"))
        .calls(call("pack", "{`order`:`A-15`}"), call("ship", "{`receipt`:`R-7731`}"));

    rig.ask("Charge and ship A-15");

    assertThat(charge.runs).hasSize(1);
    assertThat(pack.runs).hasSize(1);
    assertThat(ship.runs).hasSize(2);
    assertThat(rig.repairPrompt()).contains("Receipt R-7731");
    assertThat(rig.told()).isEqualTo(json("ok\n[RepairScope: ran pack {`order`:`A-15`} -> `ok`]"));
  }

  @InEveryMode
  void aResultFailsOnlyByARuleForItsTool(Mode mode) {
    for (boolean ruled : List.of(false, true)) {
      Rig rig =
          new Rig(
              mode,
              ruled ? "tools: {open: {effect: read, failures: [{result: '^Error:'}]}}" : null);
      FakeTool open = rig.tool("open").returns("Error: no such page");
      FakeTool log = rig.tool("log").returns("Error: disk full at 03:00");
      rig.agent.calls("open", "{}").calls("log", "{}");

      rig.ask("Look");

      assertThat(open.runs).hasSize(1);
      assertThat(log.runs).hasSize(1);
      assertThat(rig.repairCalls()).isEqualTo(ruled ? 1 : 0);
      assertThat(rig.results())
          .extracting(ToolExecutionResultMessage::text, ToolExecutionResultMessage::isError)
          .containsExactly(
              tuple("Error: no such page", ruled), tuple("Error: disk full at 03:00", false));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STREAM", "STREAM_CONCURRENT"})
  void aStreamThatFailsForGoodEndsWithOneError(Mode mode) {
    Rig rig = new Rig(mode, "{on-exhausted: fail, tools: {fetch: {effect: read}}}");
    Exception outage = new ConnectException("refused");
    FakeTool fetch = rig.tool("fetch").alwaysFails(outage);
    rig.agent.replies(request -> rig.agent.withIds(call("fetch", "{}")).withText("Looking."));
    List<Object> heard = new CopyOnWriteArrayList<>();
    CompletableFuture<Throwable> error = new CompletableFuture<>();

    rig.assistant().stream("Fetch")
        .onPartialResponse(heard::add)
        .onCompleteResponse(heard::add)
        .onError(
            thrown -> {
              heard.add("error");
              error.complete(thrown);
            })
        .start();

    assertThat(error.join()).isInstanceOf(RunFailedException.class).cause().isSameAs(outage);
    assertThat(heard).containsExactly("Looking.", "error");
    assertThat(fetch.runs).hasSize(3);
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aPasswordInAnExceptionReachesNoModelMemoryOrTree(Mode mode) {
    Rig rig = new Rig(mode, "tools: {query: {effect: read}}");
    Exception leak = new SQLException("Login failed for postgres://app:s3cr3t-Pw@db.example/shop");
    FakeTool query = rig.tool("query").fails(leak);
    rig.agent.calls("query", "{}");

    rig.ask("Count orders");

    assertThat(query.runs).hasSize(1);
    assertThat(rig.told()).isEqualTo("Login failed for postgres://app:***@db.example/shop");
    assertThat(rig.repairCalls()).isOne();
    assertThat(
            List.of(
                    rig.agent.requests(),
                    rig.repairer.requests(),
                    rig.memory.messages(),
                    rig.report().tree())
                .toString())
        .doesNotContain("s3cr3t");
    assertThat(rig.events(Failed.class).get(0).error()).isSameAs(leak);
  }

  @InEveryMode
  void hugeErrorTextIsCutAndAbsentTextBecomesTheType(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {effect: read}");
    rig.tool("huge")
        .fails(
            new IllegalStateException(
                "START " + "at a.b.C\n".repeat(25_000) + "Caused by: disk full"));
    rig.tool("mute").fails(new IllegalStateException());
    rig.agent.calls("huge", "{}").calls("mute", "{}");

    rig.ask("Go");

    assertThat(rig.results().get(0).text())
        .startsWith("START")
        .endsWith("disk full")
        .contains("characters cut")
        .hasSizeBetween(7_900, 8_000);
    assertThat(rig.told()).isEqualTo("java.lang.IllegalStateException");
    assertThat(rig.repairer.requests())
        .hasSize(2)
        .allMatch(request -> request.messages().toString().length() < 3_200);
  }
}
