package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.tool.ToolExecution;
import dev.repairscope.RunFailedException.Reason;
import dev.repairscope.RunReport.Outcome;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Failures that people have reported about what models send. */
class BadCallStoriesTest {
  @InEveryMode
  void anUnknownToolLeavesAConversationThatCanGoOn(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool lock = rig.tool("lock_account");
    IntStream.range(0, 9).forEach(turn -> rig.agent.calls("unlock_account", "{}"));

    assertThatThrownBy(() -> rig.ask("Unlock it")).isInstanceOf(RunFailedException.class);

    assertThat(lock.runs).isEmpty();
    assertThat(rig.storedResults().get(0).text()).contains("no tool named", "lock_account");
    rig.assertMemoryIsValid();
    assertThat(rig.ask("Never mind")).isEqualTo("done");
  }

  @InEveryMode
  @SuppressWarnings({"deprecation", "removal"}) // Older releases have only this name.
  void theRoundLimitLeavesAConversationThatCanGoOn(Mode mode) {
    Rig rig = new Rig(mode, null).with(service -> service.maxSequentialToolsInvocations(3));
    rig.tool("count", "to:number");
    rig.agent.always(
        request -> rig.agent.withIds(call("count", "{`to`:" + request.messages().size() + "}")));

    assertThatThrownBy(() -> rig.ask("Count")).hasMessageContaining("exceeded 3");

    rig.assertMemoryIsValid();
    assertThat(rig.report().outcome()).isEqualTo(Outcome.FAILED);
  }

  @InEveryMode
  void brokenJsonIsMendedInTheHistoryToo(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool tune = rig.tool("tune", "band");
    rig.agent.calls("tune", "{band: `FM`}");

    rig.ask("Radio on");

    assertThat(tune.runs).containsExactly(json("{`band`:`FM`}"));
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.turns()).isEqualTo(2);
    assertThat(rig.storedCalls())
        .extracting("id", "arguments")
        .containsExactly(tuple("call-1", tune.runs.get(0)));
    assertThat(((AiMessage) rig.agent.lastRequest().messages().get(1)).toolExecutionRequests())
        .isEqualTo(rig.storedCalls());
  }

  @InEveryMode
  void unrepairableArgumentsAreReplayedAsValidJson(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool tune = rig.tool("tune", "band");
    rig.agent.calls("tune", "the usual one");

    rig.ask("Radio on");

    assertThat(tune.runs).isEmpty();
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aWriteRequestedForeverRunsTwiceAndEndsTheRun(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {repeat-limit: 2}");
    FakeTool write = rig.tool("write", "path");
    rig.agent.alwaysCalls("write", "{`path`:`a.txt`}");

    assertThatThrownBy(() -> rig.ask("Write it"))
        .isInstanceOfSatisfying(
            RunFailedException.class, error -> assertThat(error.reason()).isEqualTo(Reason.LOOP))
        .hasMessageContaining(json("Completed writes: [write {`path`:`a.txt`}]"));

    assertThat(write.runs).hasSize(2);
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.told()).contains("the work is done");
    assertThat(rig.turns()).isEqualTo(11);
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void underARepeatLimitTheSameRejectedCallRunsOnce(Mode mode) {
    Rig rig =
        new Rig(
            mode,
            """
            tools:
              post:
                max-tier: arg
                repeat-limit: 2
                failures: [{result: must not be empty, kind: arguments, no-effect: true}]
            """);
    FakeTool post = rig.tool("post", "text").always(arguments -> "text must not be empty");
    rig.agent.alwaysCalls("post", "{`text`:``}");
    rig.repairer.alwaysCalls("post", "{`text`:``}");

    assertThatThrownBy(() -> rig.ask("Post"))
        .isInstanceOf(RunFailedException.class)
        .hasMessageContaining("text must not be empty");

    assertThat(post.runs).hasSize(1);
    assertThat(rig.repairCalls()).isEqualTo(2);
  }

  @InEveryMode
  void aWrapperIsRemovedAndNeverShownAgain(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool queue = rig.tool("queue", "title");
    rig.agent.calls("queue", "{`arguments`:{`title`:`Air`}}");

    rig.ask("Play Air");

    assertThat(queue.runs).containsExactly(json("{`title`:`Air`}"));
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.turns()).isEqualTo(2);
    assertThat(rig.agent.lastRequest().messages().toString()).doesNotContain(json("`arguments`"));
  }

  @InEveryMode
  void theCapHoldsAcrossHealthyCallsAndStartsAfreshForANewRequest(Mode mode) {
    Rig rig = new Rig(mode, "{budget: {repair-calls: 3}, defaults: {effect: read}}");
    rig.tool("find", "city", "page:number");
    rig.tool("note", "page:number");
    for (int page = 0; page < 5; page++) {
      rig.agent.calls("note", "{`page`:" + page + "}").calls("find", "{`page`:" + page + "}");
    }
    rig.repairer.alwaysCalls("find", "{`city`:`Oslo`,`page`:0}");

    rig.ask("Hotels in Oslo");

    assertThat(rig.repairCalls()).isEqualTo(3);
    assertThat(rig.told()).contains("city", "cap of 3 repair-calls");

    rig.agent.calls("find", "{`page`:9}");
    rig.ask("Again");
    assertThat(rig.repairCalls()).isEqualTo(4);
  }

  @InEveryMode
  void oneBadCallOfABatchIsRepairedAlone(Mode mode) {
    Rig rig = new Rig(mode, null);
    FakeTool book =
        rig.tool("book", "room", "day")
            .always(arguments -> "booked " + arguments.get("room").asText());
    rig.agent.calls(
        call("book", "{`room`:`A`,`day`:`Monday`}"),
        call("book", "{`room`:`B`,`when`:`Monday`}"),
        call("book", "{`room`:`C`,`day`:`Monday`}"));
    rig.repairer.calls("book", "{`room`:`B`,`day`:`Monday`}");

    rig.ask("Book A, B and C for Monday");

    assertThat(book.runs).hasSize(3);
    assertThat(rig.repairCalls()).isOne();
    assertThat(rig.repairPrompt())
        .contains(json("{`room`:`B`,`when`:`Monday`}"))
        .doesNotContain("Earlier steps");
    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::id, ToolExecutionResultMessage::text)
        .containsExactly(
            tuple("call-1", "booked A"),
            tuple("call-2", json("booked B\n[RepairScope: removed `when`; set day to `Monday`]")),
            tuple("call-3", "booked C"));
  }

  @InEveryMode
  void aCallThatWasCutOffNeverRuns(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {effect: read}");
    FakeTool shell = rig.tool("shell", "commands:list");
    rig.agent.calls("shell", "{`commands`:[`ls`,`pw").calls("shell", "{`commands`:[`ls`,`pwd`]}");

    rig.ask("List");

    assertThat(shell.runs).containsExactly(json("{`commands`:[`ls`,`pwd`]}"));
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.results().get(0).text()).contains("cut off");
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void aMissingDateIsSuppliedOnlyIfTheConversationGaveIt(Mode mode) {
    for (boolean given : List.of(true, false)) {
      Rig rig =
          new Rig(
              mode,
              "tools: {remind: {max-tier: arg, failures: [{exception: DateTimeParseException, no-effect: true}]}}");
      FakeTool remind =
          rig.tool("remind", "at", "text")
              .always(arguments -> "set for " + LocalDateTime.parse(arguments.get("at").asText()));
      rig.agent.calls("remind", "{`at`:`09:30`,`text`:`Dentist`}");
      rig.repairer.calls("remind", "{`at`:`2026-05-09T09:30:00`,`text`:`Dentist`}");

      rig.ask(given ? "Remind me on 2026-05-09" : "Remind me");

      assertThat(rig.repairCalls()).isEqualTo(given ? 1 : 2);
      assertThat(remind.runs).hasSize(given ? 2 : 1);
      assertThat(rig.told())
          .startsWith(given ? "set for 2026-05-09T09:30" : "Text '09:30' could not be parsed");
    }
  }

  @Test
  void anImmediateToolThatIsRepairedReturnsItsPlainResult() {
    Rig rig = choiceRig();
    rig.repairer.calls("choose", "{`options`:[`tea`,`coffee`]}");

    Result<String> result = rig.assistant().result("Offer tea or coffee");

    assertThat(rig.turns()).isOne();
    assertThat(rig.repairCalls()).isOne();
    assertThat(result.toolExecutions()).extracting(ToolExecution::result).containsExactly("asked");
    assumeTrue(Mode.HAS_ROUND_HOOKS);
    assertThat(result.toolExecutions().get(0).request().arguments()).contains("tea");
  }

  @Test
  void anImmediateToolsErrorIsNeverItsResult() {
    Rig rig = choiceRig();

    assertThat(rig.assistant().result("Offer something").content()).isEqualTo("done");
    assertThat(rig.turns()).isEqualTo(2);
  }

  private static Rig choiceRig() {
    Rig rig =
        new Rig(
            "tools: {choose: {max-tier: arg, failures: [{result: is empty, kind: arguments, no-effect: true}]}}");
    rig.tool("choose", "options:list").immediate().returns("options is empty").returns("asked");
    rig.agent.calls("choose", "{`options`:[]}");
    return rig;
  }
}
