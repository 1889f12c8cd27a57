package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoopTest {
  @Test
  void alternatingCallsCount() {
    Rig rig = new Rig("");
    FakeTool lock = rig.tool("lock");
    rig.tool("unlock");
    IntStream.range(0, 20).forEach(turn -> rig.agent.calls("lock", "{}").calls("unlock", "{}"));

    assertThatThrownBy(() -> rig.ask("Go")).isInstanceOf(RunFailedException.class);
    assertThat(lock.runs).hasSize(3);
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
}
