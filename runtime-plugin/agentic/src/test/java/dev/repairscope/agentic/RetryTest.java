package dev.repairscope.agentic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.agent.ErrorRecoveryResult;
import dev.langchain4j.agentic.workflow.SequentialAgentService;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.agentic.AgenticRepair.Installation;
import dev.repairscope.agentic.Travel.Clerk;
import dev.repairscope.testing.ScriptedModel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The workflow's error handler runs an agent again after its model has failed. */
class RetryTest {
  private static final Map<String, Object> REQUEST = Map.of("request", "Book 2 seats to Oslo");
  private static final String TWO = "{`seats`: 2}";

  private final Travel travel = new Travel();
  private final ScriptedModel model = new ScriptedModel();
  private Installation installed = AgenticRepair.install(travel.scope("version: 1"));

  @AfterEach
  void uninstall() {
    installed.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"version: 1", "tools: {book: {key: [seats]}}"})
  void aRetriedAgentGetsTheFirstResultHoweverOftenItFails(String policy) {
    installed.close();
    installed = AgenticRepair.install(travel.scope(policy));
    fail(fail(fail(model.calls("book", TWO))).calls("book", TWO)).calls("book", TWO);

    retrying(booker()).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactly("book 2");
    assertThat(results()).singleElement().asString().startsWith("booked").contains("not run again");
  }

  @Test
  void anAsynchronousAgentAndAParallelOneAreRetriedAlike() {
    fail(model.calls("book", TWO)).calls("book", TWO);
    ScriptedModel other =
        fail(new ScriptedModel().calls("book", "{`seats`: 3}")).calls("book", "{`seats`: 3}");
    UntypedAgent both =
        AgenticServices.parallelBuilder()
            .subAgents(
                travel.clerk("other", other).build(),
                travel.clerk("idle", new ScriptedModel()).build())
            .build();

    retrying(travel.clerk("booker", model).async(true).build(), both).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactlyInAnyOrder("book 2", "book 3");
  }

  @Test
  void eachFinishedWriteAnswersOneCallAndWhatIsNewRuns() {
    fail(model.calls("book", TWO))
        .calls("book", TWO)
        .calls("book", TWO)
        .calls("book", "{`seats`: 5}");

    retrying(booker()).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactly("book 2", "book 2", "book 5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{`seats`: `2 seats`}", TWO})
  void aWriteThatWasRepairedIsKnownInBothForms(String resent) {
    fail(model.calls("book", "{`seats`: `2 seats`}").calls("book", TWO)).calls("book", resent);

    retrying(booker()).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactly("book 2");
    assertThat(results()).singleElement().asString().startsWith("booked");
  }

  @Test
  void aWriteThatWasUndoneRunsAgainAndSoDoesARead() {
    fail(model.calls("search", "{}").calls("book", TWO).calls("pay", "{}"))
        .calls("search", "{}")
        .calls("book", TWO);

    retrying(booker()).compensateOnError(true).build().invoke(REQUEST);

    assertThat(travel.ran)
        .containsExactly("search", "search", "book 2", "pay", "cancel 2", "search", "book 2");
  }

  @Test
  void theNextPassOfALoopAndAnotherAgentWriteAnew() {
    fail(model.calls("book", TWO)).says("nothing left to do").calls("book", TWO);
    UntypedAgent twice = AgenticServices.loopBuilder().subAgents(booker()).maxIterations(2).build();
    retrying(twice).build().invoke(REQUEST);
    assertThat(travel.ran).containsExactly("book 2", "book 2");

    travel.ran.clear();
    retrying(
            travel.clerk("failing", fail(new ScriptedModel().calls("book", TWO))).build(),
            travel.clerk("next", new ScriptedModel().calls("book", TWO)).build())
        .errorHandler(error -> ErrorRecoveryResult.result("given up"))
        .build()
        .invoke(REQUEST);
    assertThat(travel.ran).containsExactly("book 2", "book 2");
  }

  private static ScriptedModel fail(ScriptedModel script) {
    return script.responds(
        request -> {
          throw new IllegalStateException("model down");
        });
  }

  private Clerk booker() {
    return travel.clerk("booker", model).build();
  }

  private static SequentialAgentService<UntypedAgent> retrying(Object... agents) {
    return AgenticServices.sequenceBuilder()
        .subAgents(agents)
        .listener(AgenticRepair.oneRun())
        .errorHandler(error -> ErrorRecoveryResult.retry());
  }

  private List<String> results() {
    return model.lastRequest().messages().stream()
        .filter(ToolExecutionResultMessage.class::isInstance)
        .map(message -> ((ToolExecutionResultMessage) message).text())
        .toList();
  }
}
