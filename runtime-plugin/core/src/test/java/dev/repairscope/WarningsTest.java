package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.service.tool.AiServiceTool;
import dev.repairscope.testing.ScriptedModel;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What start-up says of a policy that leaves something open. */
class WarningsTest {
  @Test
  void undeclaredToolsAndIdleRulesAreListedOnceForAScope() {
    RepairScope scope =
        RepairScope.builder()
            .policy(Policy.parse("tools: {look: {effect: read}, dispacth: {effect: write}}"))
            .build();
    List<AiServiceTool> tools =
        List.of(new FakeTool("look").asTool(), new FakeTool("dispatch").asTool());

    for (int service = 0; service < 2; service++) {
      scope
          .aiServices(Mode.Assistant.class)
          .chatModel(new ScriptedModel())
          .toolProvider(Rig.provider(false, request -> tools))
          .build()
          .chat("Hello");
    }

    assertThat(Path.of("target/test.log"))
        .content()
        .containsOnlyOnce("not retried: \"dispatch\".")
        .containsOnlyOnce("dispacth");
  }

  @Test
  void aFailureThatNobodyListensToIsLogged() {
    Rig rig = new Rig(null);
    rig.tool("wireMoney").fails(new SocketTimeoutException("to Ann Lee"));
    rig.agent.calls("wireMoney", "{}");

    rig.ask("Pay");

    assertThat(Path.of("target/test.log"))
        .content()
        .containsPattern("wireMoney.*SocketTimeoutException, and its outcome is unknown")
        .doesNotContain("Ann Lee");
  }
}
