package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RepairEvent.Observed;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ObserveModeTest {
  private static final String POLICY = "{mode: observe, tools: {get: {effect: read}}}";

  static class Tools {
    @Tool
    public String get(int id) throws ConnectException {
      if (id == 0) {
        throw new ConnectException("password=hunter2");
      }
      return "item " + id;
    }
  }

  @InEveryMode
  void everythingHappensAsOnStock(Mode mode) {
    for (ToolExecutionRequest request :
        List.of(
            call("get", "{`id`:1}"),
            call("get", "{`id`:0}"),
            call("get", "{id: 1}"),
            call("get", "{`id`:1,`x`:2}"),
            call("fetch", "{}"))) {
      assertThat(outcome(rig(mode), request)).isEqualTo(outcome(rig(mode).stock(), request));
    }
  }

  @InEveryMode
  void anExceptionThatItsExecutorReducesToAMessageIsSeenAndAnsweredAsOnStock(Mode mode)
      throws NoSuchMethodException {
    Method get = Tools.class.getMethod("get", int.class);
    Map<ToolSpecification, ToolExecutor> tools =
        Map.of(
            ToolSpecifications.toolSpecificationFrom(get),
            new DefaultToolExecutor(new Tools(), get));
    Rig rig = new Rig(mode, POLICY).with(service -> service.tools(tools));
    Rig stock = new Rig(mode, POLICY).with(service -> service.tools(tools)).stock();

    assertThat(outcome(rig, call("get", "{`id`:0}")))
        .isEqualTo(outcome(stock, call("get", "{`id`:0}")));
    assertThat(rig.events(Observed.class)).extracting(Observed::tier).containsOnly(Tier.KEEP);
  }

  @Test
  void whatWouldHaveBeenDoneIsRecorded() {
    Rig rig = rig(Mode.SYNC);
    rig.agent
        .calls("get", "{`id`:0}")
        .calls("get", "{`id`:1,`ID`:2}")
        .calls("get", "{`id`:2,}")
        .calls("get", "{`id`:2}")
        .calls("get", "{`id`:2}");

    rig.ask("Get");

    assertThat(rig.events(Observed.class))
        .extracting(Observed::tier)
        .containsExactly(Tier.KEEP, Tier.ARG, Tier.NONE);
    assertThat(rig.events(Observed.class).toString())
        .containsSubsequence("password=***", "normalized");
    assertThat(rig.report().tree().nodes()).anyMatch(node -> node.input().equals("{\"id\":2,}"));
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.report().toolCalls()).isEqualTo(5);
  }

  private static Rig rig(Mode mode) {
    return new Rig(mode, POLICY).with(service -> service.tools(new Tools()));
  }

  private static List<Object> outcome(Rig rig, ToolExecutionRequest request) {
    IntStream.range(0, 4).forEach(turn -> rig.agent.calls(request));
    Throwable thrown = catchThrowable(() -> rig.ask("Get"));
    return List.of(String.valueOf(thrown), rig.memory.messages(), rig.agent.requests());
  }
}
