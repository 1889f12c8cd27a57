package dev.repairscope.agentic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.internal.PendingResponse;
import dev.langchain4j.agentic.internal.SuspendedResponse;
import dev.langchain4j.agentic.observability.AgentInvocationError;
import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.agentic.observability.AgentResponse;
import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.agentic.AgenticRepair.Installation;
import dev.repairscope.agentic.Travel.Clerk;
import dev.repairscope.testing.ScriptedModel;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** LangChain4j calls a workflow's listeners in no fixed order, so tests with two are repeated. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EndingTest {
  private static final Map<String, Object> REQUEST = Map.of("request", "Oslo");

  private final Travel travel = new Travel();
  private final Installation installed = AgenticRepair.install(travel.scope("version: 1"));
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  @AfterEach
  void uninstall() {
    installed.close();
  }

  @RepeatedTest(12)
  void anotherListenerMayWithdrawAPendingResponse() {
    AgentListener withdrawing =
        new AgentListener() {
          @Override
          public void onAgentInvocationError(AgentInvocationError error) {
            error.agenticScope().completePendingResponse("approval", "withdrawn");
          }
        };
    UntypedAgent workflow =
        sequence(
            withdrawing,
            AgenticServices.agentAction(
                scope -> scope.writeState("approved", new PendingResponse<>("approval"))),
            travel.clerk("down", failing()).build());

    assertThatThrownBy(() -> workflow.invoke(REQUEST)).hasRootCauseMessage("model down");
    assertThat(travel.reports).extracting(RunReport::outcome).containsExactly(Outcome.FAILED);
  }

  @RepeatedTest(12)
  void anotherListenerMayReleaseAnAsynchronousAgent() {
    ScriptedModel waiting =
        new ScriptedModel()
            .calls("book", "{`seats`: 2}")
            .always(
                request -> {
                  released.join();
                  return AiMessage.from("done");
                });

    sequence(releasing(), travel.clerk("late", waiting).async(true).build()).invoke(REQUEST);

    assertThat(travel.reports)
        .singleElement()
        .returns(Outcome.COMPLETED, RunReport::outcome)
        .returns(1, RunReport::toolCalls);
  }

  @Test
  void anAsynchronousAgentThatFailsLastFailsTheRun() {
    Clerk late =
        travel
            .clerk(
                "late",
                new ScriptedModel()
                    .always(
                        request -> {
                          released.join();
                          throw new IllegalStateException("model down");
                        }))
            .async(true)
            .build();
    UntypedAgent workflow = sequence(releasing(), late);

    assertThatThrownBy(() -> workflow.invoke(REQUEST)).hasRootCauseMessage("model down");
    assertThat(travel.reports).extracting(RunReport::outcome).containsExactly(Outcome.FAILED);
  }

  @Test
  void aWorkflowThatSuspendsIsReportedAsSuspended() {
    UntypedAgent workflow =
        sequence(
            releasing(),
            AgenticServices.agentAction(
                scope -> scope.writeState("approved", new SuspendedResponse<>("approval"))),
            travel.clerk("booker", new ScriptedModel().calls("book", "{`seats`: 2}")).build());

    assertThat(workflow.invokeWithAgenticScope(REQUEST).suspended()).isTrue();
    assertThat(travel.ran).isEmpty();
    assertThat(travel.reports).extracting(RunReport::outcome).containsExactly(Outcome.SUSPENDED);
  }

  private AgentListener releasing() {
    return new AgentListener() {
      @Override
      public void afterAgentInvocation(AgentResponse response) {
        released.complete(null);
      }
    };
  }

  private static ScriptedModel failing() {
    return new ScriptedModel()
        .always(
            request -> {
              throw new IllegalStateException("model down");
            });
  }

  private static UntypedAgent sequence(AgentListener other, Object... agents) {
    return AgenticServices.sequenceBuilder()
        .subAgents(agents)
        .listener(AgenticRepair.oneRun())
        .listener(other)
        .build();
  }
}
