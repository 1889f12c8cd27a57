package dev.repairscope.agentic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.agent.ErrorRecoveryResult;
import dev.langchain4j.agentic.observability.AfterAgentToolExecution;
import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.agentic.observability.AgentRequest;
import dev.langchain4j.agentic.supervisor.SupervisorResponseStrategy;
import dev.langchain4j.agentic.workflow.SequentialAgentService;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.agentic.AgenticRepair.Installation;
import dev.repairscope.agentic.Travel.Clerk;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkflowTest {
  private static final Map<String, Object> REQUEST = Map.of("request", "Book 2 seats to Oslo");

  private final Travel travel = new Travel();
  private Installation installed = AgenticRepair.install(travel.scope("version: 1"));

  @AfterEach
  void uninstall() {
    installed.close();
  }

  @Test
  void aSequenceIsOneRunWithOneTree() {
    sequence(searcher(), booker("{`seats`: 2,}")).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactly("search", "search", "book 2");
    assertThat(report().outcome()).isEqualTo(Outcome.COMPLETED);
    assertThat(report().tree().node(0).output()).isEqualTo("Book 2 seats to Oslo");
    assertThat(agents()).hasSize(2);
    assertThat(report().toolCalls()).isEqualTo(2);
    assertThat(report().agentTokens().total()).isEqualTo(440);
    assertThat(report().events()).hasAtLeastOneElementOfType(RepairEvent.Repaired.class);
  }

  @Test
  void theRoundsOfALoopShareOneBudget() {
    reinstall("budget: {repair-calls: 1}");
    ScriptedModel model =
        new ScriptedModel()
            .calls("book", "{`seats`: `two`}")
            .calls("book", "{`seats`: 2}")
            .says("booked")
            .calls("book", "{`seats`: `three`}");

    AgenticServices.loopBuilder()
        .subAgents(travel.clerk("booker", model).build())
        .maxIterations(2)
        .listener(AgenticRepair.oneRun())
        .build()
        .invoke(REQUEST);

    assertThat(travel.ran).containsExactly("book 2");
    assertThat(report().repairCalls()).isEqualTo(1);
    assertThat(agents()).hasSize(2);
  }

  @Test
  void aSupervisorsPlanningIsInTheTreeWithItsAgents() {
    ScriptedModel planner =
        new ScriptedModel()
            .says(ScriptedModel.json("{`agentName`: `searcher`, `arguments`: {`request`: `Oslo`}}"))
            .says(ScriptedModel.json("{`agentName`: `done`, `arguments`: {`response`: `found`}}"));

    AgenticServices.supervisorBuilder()
        .chatModel(planner)
        .subAgents(searcher())
        .responseStrategy(SupervisorResponseStrategy.LAST)
        .listener(AgenticRepair.oneRun())
        .build()
        .invoke("Find a flight");

    assertThat(travel.ran).containsExactly("search", "search");
    assertThat(agents()).containsExactly("plan", "serve", "plan");
  }

  @Test
  void parallelAndNestedWorkflowsJoinTheOutermostRun() {
    UntypedAgent both =
        AgenticServices.parallelBuilder()
            .subAgents(searcher(), booker("{`seats`: 2}"))
            .listener(AgenticRepair.oneRun())
            .build();

    sequence(both, booker("{`seats`: 3}")).build().invoke(REQUEST);

    assertThat(agents()).hasSize(3);
  }

  @Test
  void theReportWaitsForAnAsynchronousAgent() {
    CountDownLatch lastAgentRan = new CountDownLatch(1);
    AgentListener late =
        new AgentListener() {
          @Override
          public void beforeAgentInvocation(AgentRequest request) {
            try {
              lastAgentRan.await();
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          }
        };
    Clerk async =
        travel
            .clerk("searcher", new ScriptedModel().calls("search", "{}"))
            .async(true)
            .listener(late)
            .build();

    sequence(async, AgenticServices.agentAction(lastAgentRan::countDown)).build().invoke(REQUEST);

    assertThat(report().toolCalls()).isEqualTo(1);
  }

  public interface Streamer {
    @Agent
    @UserMessage("{{request}}")
    TokenStream stream(@V("request") String request);
  }

  @Test
  void theReportWaitsForTheStreamThatAWorkflowReturns() {
    Streamer last =
        AgenticServices.agentBuilder(Streamer.class)
            .streamingChatModel(new ScriptedModel().calls("search", "{}").streaming(Runnable::run))
            .tools(travel)
            .outputKey("answer")
            .build();

    Object stream =
        sequence(booker("{`seats`: 2}"), last).outputKey("answer").build().invoke(REQUEST);
    assertThat(travel.reports).isEmpty();
    ((TokenStream) stream).ignoreErrors().start();

    assertThat(report().toolCalls()).isEqualTo(2);
  }

  public interface Remembering {
    @Agent
    String serve(@MemoryId String customer, @V("request") String request);
  }

  @Test
  void eachCallForOneMemoryIdIsARunOfItsOwn() {
    Remembering workflow =
        AgenticServices.sequenceBuilder(Remembering.class)
            .subAgents(searcher())
            .outputKey("searcher")
            .listener(AgenticRepair.oneRun())
            .build();

    workflow.serve("ada", "Oslo");
    workflow.serve("ada", "Bergen");

    assertThat(travel.reports).extracting(RunReport::toolCalls).containsExactly(1, 0);
  }

  public record Arranger(UntypedAgent workflow) {
    @Tool
    public void arrange() {
      workflow.invoke(REQUEST);
    }
  }

  @Test
  void aWorkflowInsideAToolBelongsToTheRunOfThatTool() {
    UntypedAgent inner =
        AgenticServices.parallelBuilder()
            .subAgents(searcher(), booker("{`seats`: 2}"))
            .listener(AgenticRepair.oneRun())
            .build();

    AiServices.builder(Clerk.class)
        .chatModel(new ScriptedModel().calls("arrange", "{}"))
        .tools(new Arranger(inner))
        .build()
        .serve("Go");

    assertThat(report().toolCalls()).isEqualTo(3);
  }

  @Test
  void aFailedAgentFailsTheRunUnlessTheErrorHandlerRecovers() {
    ScriptedModel down =
        new ScriptedModel()
            .always(
                request -> {
                  throw new IllegalStateException("model down");
                });
    UntypedAgent failing = sequence(travel.clerk("down", down).build()).build();

    assertThatThrownBy(() -> failing.invoke(REQUEST)).hasRootCauseMessage("model down");
    sequence(travel.clerk("down", down).build(), searcher())
        .errorHandler(error -> ErrorRecoveryResult.result("nothing"))
        .build()
        .invoke(REQUEST);

    assertThat(travel.reports)
        .extracting(RunReport::outcome)
        .containsExactly(Outcome.FAILED, Outcome.COMPLETED);
  }

  @Test
  void anInheritedListenerHearsEachExecutionWithTheArgumentsThatRan() {
    List<String> heard = new ArrayList<>();
    AgentListener listener =
        new AgentListener() {
          @Override
          public void afterAgentToolExecution(AfterAgentToolExecution after) {
            heard.add(after.toolExecution().request().arguments());
          }

          @Override
          public boolean inheritedBySubagents() {
            return true;
          }
        };

    sequence(searcher(), booker("{Seats: 2}")).listener(listener).build().invoke(REQUEST);

    assertThat(heard).containsExactly("{}", "{}", "{\"seats\":2}");
    assertThat(agents()).hasSize(2);
  }

  @Test
  void anAgentsToolErrorHandlerDecidesWhatItsModelIsTold() {
    ScriptedModel model = new ScriptedModel().calls("pay", "{}");
    Clerk payer =
        travel
            .clerk("payer", model)
            .toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("try later"))
            .build();

    sequence(payer).build().invoke(REQUEST);

    assertThat(model.lastRequest().messages().toString())
        .contains("try later")
        .doesNotContain("declined");
  }

  @Test
  void anotherAgentsFailureUndoesABookingWithTheArgumentsThatRan() {
    ScriptedModel model =
        new ScriptedModel().calls("book", "{`seats`: `two`}").calls("book", "{`seats`: 2}");

    compensating(travel.clerk("booker", model).build(), payer());

    assertThat(travel.ran).containsExactly("book 2", "pay", "cancel 2");
  }

  @Test
  void whatARepairRanIsUndoneToo() {
    reinstall(
        """
        tools:
          search:
            failures: [{message: refused, kind: state, remedy: [{call: book, arguments: {seats: 7}}]}]
        """);

    compensating(searcher(), payer());

    assertThat(travel.ran).containsExactly("search", "book 7", "search", "pay", "cancel 7");
  }

  @Test
  void aRepairedFailureUndoesNothing() {
    compensating(booker("{`seats`: 2}"), searcher());

    assertThat(travel.ran).containsExactly("book 2", "search", "search");
  }

  @Test
  void aLoopNoticeNeitherTriggersNorJoinsCompensation() {
    reinstall("defaults: {repeat-limit: 1}");
    ScriptedModel model =
        new ScriptedModel().calls("book", "{`seats`: 2}").calls("book", "{`seats`: 2}");

    compensating(travel.clerk("booker", model).build(), payer());

    assertThat(report().events()).hasAtLeastOneElementOfType(RepairEvent.Withheld.class);
    assertThat(travel.ran).containsExactly("book 2", "pay", "cancel 2");
  }

  @Test
  void observingLeavesCompensationToLangChain4j() {
    reinstall("mode: observe");

    compensating(booker("{`seats`: 2}"), searcher());

    assertThat(travel.ran).containsExactly("book 2", "search", "cancel 2");
    assertThat(agents()).hasSize(2);
  }

  @Test
  void withoutTheListenerEachAgentIsCoveredAsARunOfItsOwn() {
    AgenticServices.sequenceBuilder()
        .subAgents(searcher(), booker("{`seats`: 2}"))
        .build()
        .invoke(REQUEST);

    assertThat(travel.ran).containsExactly("search", "search", "book 2");
    assertThat(travel.reports).hasSize(2);
  }

  @Test
  void anAgentThatIsRebuiltForItsContextKeepsItsScope() {
    Clerk rebuilt =
        travel
            .clerk("searcher", new ScriptedModel().calls("search", "{}"))
            .context(scope -> "by air")
            .build();
    UntypedAgent workflow = sequence(rebuilt).build();
    installed.close();

    workflow.invoke(REQUEST);

    assertThat(travel.ran).containsExactly("search", "search");
  }

  @Test
  void nothingChangesWhileNoScopeIsInstalled() {
    installed.close();

    AgenticServices.sequenceBuilder().subAgents(searcher()).build().invoke(REQUEST);

    assertThat(travel.ran).containsExactly("search");
    assertThat(travel.reports).isEmpty();
    assertThatThrownBy(AgenticRepair::oneRun).hasMessageContaining("AgenticRepair.install(scope)");
  }

  @Test
  void aSecondScopeIsRefused() {
    assertThatThrownBy(() -> AgenticRepair.install(travel.scope("version: 1")))
        .hasMessageContaining("installed already");
  }

  private void reinstall(String policy) {
    installed.close();
    installed = AgenticRepair.install(travel.scope(policy));
  }

  private SequentialAgentService<UntypedAgent> sequence(Object... agents) {
    return AgenticServices.sequenceBuilder().subAgents(agents).listener(AgenticRepair.oneRun());
  }

  private void compensating(Object... agents) {
    sequence(agents).compensateOnError(true).build().invoke(REQUEST);
  }

  private Clerk searcher() {
    return travel.clerk("searcher", new ScriptedModel().calls("search", "{}")).build();
  }

  private Clerk booker(String arguments) {
    return travel.clerk("booker", new ScriptedModel().calls("book", arguments)).build();
  }

  private Clerk payer() {
    return travel.clerk("payer", new ScriptedModel().calls("pay", "{}")).build();
  }

  private RunReport report() {
    assertThat(travel.reports).hasSize(1);
    return travel.reports.get(0);
  }

  private List<String> agents() {
    return report().tree().nodes().stream()
        .filter(node -> node.type() == NodeType.AGENT)
        .map(Node::name)
        .toList();
  }
}
