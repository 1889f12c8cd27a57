package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoopTest {
  @Test
  void anyWriteCountsAsAChangeEvenUnderARepeatLimit() {
    Rig rig = new Rig("defaults: {effect: write, repeat-limit: 2}");
    FakeTool open = rig.tool("open");
    FakeTool close = rig.tool("close");
    IntStream.range(0, 20).forEach(turn -> rig.agent.calls("open", "{}").calls("close", "{}"));

    rig.ask("Go");

    assertThat(open.runs).hasSize(20);
    assertThat(close.runs).hasSize(20);
  }

  @InEveryMode
  void aReadAfterARepeatedWriteIsNeverStale(Mode mode) {
    Rig rig = new Rig(mode, "tools: {add: {effect: write}, cart: {effect: read}}");
    FakeTool add = rig.tool("add");
    rig.tool("cart").always(arguments -> add.runs.size() + " items");
    rig.agent
        .calls("add", "{}")
        .calls("cart", "{}")
        .calls("cart", "{}")
        .calls("add", "{}")
        .calls("cart", "{}");

    rig.ask("Add two");

    assertThat(rig.told()).isEqualTo("2 items");
  }

  @InEveryMode
  void successesOfAReadOrAnUndeclaredToolOnlyGetANote(Mode mode) {
    Rig rig = new Rig(mode, "tools: {status: {effect: read}}");
    FakeTool status = rig.tool("status");
    FakeTool poke = rig.tool("poke");
    IntStream.range(0, 20).forEach(turn -> rig.agent.calls("status", "{}"));
    IntStream.range(0, 20).forEach(turn -> rig.agent.calls("poke", "{}"));

    assertThat(rig.ask("Wait")).isEqualTo("done");

    assertThat(status.runs).hasSize(20);
    assertThat(poke.runs).hasSize(20);
    assertThat(rig.told()).startsWith("ok").contains("keeps giving");
  }

  @InEveryMode
  void eightRepliesThatRepeatADeclaredWriteEndTheRunWhateverItAnswers(Mode mode) {
    Rig rig = new Rig(mode, "tools: {print: {effect: write}}");
    AtomicInteger labels = new AtomicInteger();
    rig.tool("print").always(arguments -> "label " + labels.incrementAndGet());
    rig.agent.alwaysCalls("print", "{}");

    assertThatThrownBy(() -> rig.ask("Print")).isInstanceOf(RunFailedException.class);

    assertThat(labels).hasValue(8);
    rig.assertMemoryIsValid();
  }

  @InEveryMode
  void anErrorThatNoRewordingChangesEndsTheRun(Mode mode) {
    for (int status : List.of(401, 404)) {
      Rig rig = new Rig(mode, null);
      AtomicInteger count = new AtomicInteger();
      rig.tool("search", "query")
          .always(
              arguments -> {
                throw new HttpException(
                    status,
                    (status == 401 ? arguments : "")
                        + " refused, request req-4f9a1c"
                        + count.get());
              });
      rig.agent.always(
          request ->
              rig.agent.withIds(call("search", "{`query`:`try " + count.incrementAndGet() + "`}")));

      assertThatThrownBy(() -> rig.ask("Find it")).isInstanceOf(RunFailedException.class);

      assertThat(rig.turns()).isEqualTo(9);
    }
  }

  @InEveryMode
  void changingScreenshotsAndCopiesOfAReadInOneReplyAreNoLoop(Mode mode) {
    AtomicInteger shots = new AtomicInteger();
    ToolExecutor camera =
        new ToolExecutor() {
          @Override
          public String execute(ToolExecutionRequest request, Object memoryId) {
            throw new UnsupportedOperationException();
          }

          @Override
          public ToolExecutionResult executeWithContext(
              ToolExecutionRequest request, InvocationContext context) {
            return ToolExecutionResult.builder()
                .resultContents(
                    List.of(ImageContent.from("AAA" + shots.getAndIncrement(), "image/png")))
                .build();
          }
        };
    Rig rig =
        new Rig(mode, "defaults: {effect: read}")
            .with(
                service ->
                    service.tools(
                        Map.of(ToolSpecification.builder().name("screenshot").build(), camera)));
    FakeTool status = rig.tool("status");
    IntStream.range(0, 10).forEach(turn -> rig.agent.calls("screenshot", "{}"));
    rig.agent
        .calls(Collections.nCopies(10, call("status", "{}")).toArray(ToolExecutionRequest[]::new))
        .calls("status", "{}");

    assertThat(rig.ask("Watch")).isEqualTo("done");

    assertThat(rig.results().subList(0, 10))
        .allSatisfy(
            shot -> assertThat(shot.contents()).singleElement().isInstanceOf(ImageContent.class));
    assertThat(status.runs).hasSize(11);
  }

  @Test
  void manyThingsThatAreEachMissingAreNoLoop() {
    Rig rig = new Rig(null);
    FakeTool order =
        rig.tool("getOrder", "id")
            .always(
                arguments -> {
                  throw new IllegalStateException("No order " + arguments.get("id").asText() + ".");
                });
    IntStream.range(0, 12)
        .forEach(turn -> rig.agent.calls("getOrder", "{`id`:`ORD-10000" + turn + "`}"));

    rig.ask("Check them all");

    assertThat(order.runs).hasSize(12);
  }

  @Test
  void aRepeatAfterSomethingChangedDoesNotCount() {
    Rig rig = new Rig("tools: {status: {effect: read}}");
    FakeTool status = rig.tool("status");
    rig.tool("add", "item:number");
    IntStream.range(0, 6)
        .forEach(item -> rig.agent.calls("add", "{`item`:" + item + "}").calls("status", "{}"));

    rig.ask("Go");

    assertThat(status.runs).hasSize(6);
    assertThat(rig.events).isEmpty();
  }

  @Test
  void aCallWhoseOutcomeChangesOrWhichIsExemptMayBePolled() {
    Rig rig = new Rig("{defaults: {effect: read}, tools: {poll: {repeat-limit: unlimited}}}");
    AtomicInteger percent = new AtomicInteger();
    rig.tool("progress").always(arguments -> percent.incrementAndGet() + "%");
    rig.tool("poll");
    IntStream.range(0, 6).forEach(turn -> rig.agent.calls("poll", "{}"));
    IntStream.range(0, 6).forEach(turn -> rig.agent.calls("progress", "{}"));

    rig.ask("Wait");

    assertThat(rig.events).isEmpty();
  }

  @Test
  void aNoticeIsNeverAnImmediateResult() {
    Rig rig = new Rig("defaults: {repeat-limit: 1}");
    rig.tool("show").immediate();
    rig.tool("log");
    rig.agent.calls(call("log", "{}"), call("show", "{}")).calls("show", "{}").says("Shown");

    assertThat(rig.assistant().result("Show").content()).isEqualTo("Shown");
    assertThat(rig.told()).contains("not run again");
  }

  @Test
  void argumentsThatARuleCallsWrongRunAgainUnlessThereIsARepeatLimit() {
    for (String limit : List.of("", "repeat-limit: 3, ")) {
      Rig rig =
          new Rig(
              "tools: {find: {"
                  + limit
                  + "effect: read, max-tier: keep, failures: [{message: No such, kind: arguments}]}}");
      FakeTool find =
          rig.tool("find")
              .always(
                  arguments -> {
                    throw new IllegalStateException("No such order");
                  });
      rig.agent.calls("find", "{}").calls("find", "{}");

      rig.ask("Find it");

      assertThat(find.runs).hasSize(limit.isEmpty() ? 2 : 1);
    }
  }
}
