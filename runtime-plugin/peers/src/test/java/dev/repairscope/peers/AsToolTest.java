package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.Effect;
import dev.repairscope.RepairEvent.Failed;
import dev.repairscope.RepairEvent.Repaired;
import dev.repairscope.RunReport;
import dev.repairscope.peers.Rig.Assistant;
import dev.repairscope.testing.ScriptedModel;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class AsToolTest {
  static class Calculator {
    int calls;
    boolean wrong;
    RuntimeException fault;

    @Tool
    public int calculate(String sum) {
      calls++;
      if (fault != null) {
        throw fault;
      }
      return wrong ? -1 : Integer.parseInt(Adder.sumIn(sum));
    }
  }

  private final Calculator one = new Calculator();
  private final Calculator two = new Calculator();
  private final ScriptedModel agent = new ScriptedModel();

  private PeerGroup calculators(Rig rig) {
    return rig.group(Peer.tool("one", one), Peer.tool("two", two)).scorer(Adder::score).build();
  }

  private String toolResult(Rig rig, PeerGroup group, String arguments) {
    ScriptedModel model = agent.calls("add", arguments).says("done");
    rig.scope
        .aiServices(Assistant.class)
        .chatModel(model)
        .tools(group.asTool("Adds"))
        .build()
        .chat("go");
    return Rig.lastText(model);
  }

  @Test
  void reviewsAndTakeoversAreInTheRunOfTheToolCall() {
    Rig rig = new Rig("");
    rig.a.wrong = true;

    assertThat(toolResult(rig, rig.three().build(), "{`request`: `2+3`}")).isEqualTo("5");
    assertThat(rig.reports).hasSize(1);
    RunReport report = rig.lastReport();
    assertThat(report.tree().nodes().stream().map(node -> node.type() + " " + node.name()))
        .containsExactly(
            "REQUEST chat",
            "MODEL_TURN ",
            "TOOL_CALL add",
            "AGENT a",
            "REVIEW b",
            "REVIEW b",
            "REVIEW c",
            "REVIEW b",
            "REVIEW c",
            "REPAIR b",
            "REPAIR c",
            "REPAIR b",
            "REVIEW c",
            "ANSWER ");
    assertThat(report.tree().edges())
        .contains(
            new Edge(2, 3, EdgeType.CALLS),
            new Edge(3, 4, EdgeType.CALLS),
            new Edge(3, 9, EdgeType.REPAIRS));
    assertThat(report.events()).hasSize(2).isEqualTo(rig.events);
    assertThat(List.of(report.agentTokens().total(), report.repairTokens().total()))
        .containsExactly(330L, 990L);
    assertThat(report.repairCalls()).isEqualTo(3);
    assertThat(report.tree().nodes().stream().mapToLong(node -> node.tokens().total()).sum())
        .isEqualTo(1320);
  }

  @Test
  void aValueIsNeverTracedToAReviewThatEchoedIt() {
    Rig rig = new Rig("");
    rig.b.everyReview = "The sum 73519 is right. Score: 1";
    agent.calls("add", "{`request`: `70000+3519`}");
    toolResult(rig, rig.three().build(), "{`request`: `73519+1`}");

    CallingTree tree = rig.lastReport().tree();
    assertThat(
            tree.edges().stream()
                .filter(edge -> edge.type() == EdgeType.DATA_FLOW)
                .map(edge -> tree.node(edge.from()).type()))
        .isNotEmpty()
        .doesNotContain(NodeType.REVIEW);
  }

  @Test
  void aReadIsRedoneByAnotherToolAndNeverWrittenByAModel() {
    Rig rig = new Rig("tools: {add: {effect: read}}");
    one.wrong = true;
    PeerGroup group =
        rig.group(
                Peer.tool("one", one).reviewsWith(rig.a), Peer.tool("two", two).reviewsWith(rig.b))
            .build();

    assertThat(toolResult(rig, group, "{`sum`: `2+3`}")).isEqualTo("5");
    assertThat(two.calls).isOne();
    assertThat(rig.b.corrections).hasValue(0);
  }

  @Test
  void whatCannotBeCorrectedEntersTheLadder() {
    Rig rig = new Rig("");
    UnaryOperator<String> onlyPlain =
        request -> request.startsWith("please") ? "-1" : Adder.sumIn(request);
    PeerGroup group =
        rig.group(
                Peer.agent("a", onlyPlain).effect(Effect.READ),
                Peer.agent("b", onlyPlain).effect(Effect.READ))
            .scorer(Adder::score)
            .build();
    agent.calls("add", "{`request`: `please 2+3`}");

    assertThat(toolResult(rig, group, "{`request`: `2+3`}")).startsWith("5\n[RepairScope");
    assertThat(rig.events)
        .filteredOn(Failed.class::isInstance)
        .singleElement()
        .satisfies(
            event ->
                assertThat(((Failed) event).error()).isInstanceOf(ReviewFailedException.class));
    assertThat(rig.events).last().isInstanceOf(Repaired.class);
  }

  @Test
  void aWriteThatFailsReviewRunsOnceAndTheAgentIsTold() {
    Rig rig = new Rig("");
    one.wrong = true;

    assertThat(toolResult(rig, calculators(rig), "{`sum`: `2+3`}"))
        .contains("failed review", "Its output was \"-1\"", "not undone: [one]");
    assertThat(one.calls + two.calls).isOne();
  }

  @Test
  void aWriteThatTimesOutIsNotTakenToAnotherPeer() {
    Rig rig = new Rig("");
    one.fault = new UncheckedIOException(new SocketTimeoutException("timed out"));

    assertThat(toolResult(rig, calculators(rig), "{`sum`: `2+3`}")).contains("outcome is unknown");
    assertThat(one.calls + two.calls).isOne();
  }

  @Test
  void thePolicyCanLetAWriteBeCorrectedAndThenNothingIsHidden() {
    Rig rig = new Rig("peers: {correct-writes: true}");
    one.wrong = true;

    assertThat(toolResult(rig, calculators(rig), "{`sum`: `2+3`}"))
        .startsWith("5\n")
        .contains("not undone: [one]");
  }

  @Test
  void anIsolatedWriteIsNeverProbedAndComesBackByHand() {
    Rig rig = new Rig("");
    PeerGroup group =
        rig.group(Peer.agent("a", rig.a::chat), Peer.agent("b", rig.b::chat))
            .scorer(Adder::score)
            .build();
    rig.a.wrong = true;
    Rig.askUntil(group, "a", PeerState.ISOLATED);
    rig.a.answers.set(0);
    assertThat(Rig.ask(group, 50)).isZero();
    assertThat(rig.a.answers).hasValue(0);

    rig.a.wrong = false;
    group.reinstate("a");
    Rig.ask(group, 10);
    assertThat(rig.a.answers).hasValue(5);
  }

  @Test
  void badArgumentsGoToTheLadderAndNotToOtherPeers() {
    Rig rig = new Rig("tools: {add: {effect: read, max-tier: none}}");
    one.fault = new IllegalArgumentException("no sum");

    assertThat(toolResult(rig, calculators(rig), "{`sum`: `two`}")).contains("no sum");
    assertThat(two.calls).isZero();
  }

  @Test
  void anEmptyAnswerIsJudgedLikeAnyOther() {
    Rig rig = new Rig("");
    PeerGroup group =
        rig.group(Peer.agent("a", request -> "")).scorer((ability, request, output) -> 1).build();
    toolResult(rig, group, "{`request`: `2+3`}");

    assertThat(rig.events).hasSize(1).isEqualTo(rig.judged());
  }

  @Test
  void anErrorResultIsAHardFaultAndTheLastOneReachesTheAgent() {
    Rig rig = new Rig("tools: {add: {effect: read, max-tier: none}}");
    ToolExecutor refusing =
        new ToolExecutor() {
          @Override
          public String execute(ToolExecutionRequest request, Object memoryId) {
            throw new UnsupportedOperationException();
          }

          @Override
          public ToolExecutionResult executeWithContext(
              ToolExecutionRequest request, InvocationContext context) {
            return ToolExecutionResult.builder()
                .isError(true)
                .resultText(request.name() + " is out of order")
                .build();
          }
        };
    Peer broken =
        Peer.tool("broken", ToolSpecifications.toolSpecificationsFrom(one).get(0), refusing);

    assertThat(toolResult(rig, rig.group(broken, Peer.tool("two", two)).build(), "{`sum`: `2+3`}"))
        .isEqualTo("5");
    assertThat(toolResult(rig, rig.group(broken).build(), "{`sum`: `2+3`}"))
        .contains("calculate is out of order");
  }

  @Test
  void anAgentInsideAPeerNestsUnderItsNode() {
    Rig rig = new Rig("");
    Assistant inner = rig.scope.aiServices(Assistant.class).chatModel(rig.a).build();
    toolResult(
        rig,
        rig.group(Peer.agent("a", inner::chat)).scorer(Adder::score).build(),
        "{`request`: `2+3`}");

    assertThat(rig.reports).hasSize(1);
    assertThat(rig.lastReport().tree().node(4).name()).isEqualTo("chat");
    assertThat(rig.lastReport().tree().edges()).contains(new Edge(3, 4, EdgeType.CALLS));
    assertThat(rig.lastReport().agentTokens().total()).isEqualTo(330);
  }

  @Test
  void aReviewerReadsOnlyWhatTheServicesTransformerLeaves() {
    Rig rig = new Rig("");
    ScriptedModel reviewer = new ScriptedModel().says("{\"score\": 1, \"reason\": \"fine\"}");
    PeerGroup group =
        rig.group(
                Peer.agent("one", request -> "5, says secret-1").reviewsWith(reviewer),
                Peer.agent("two", request -> "5, says secret-1").reviewsWith(reviewer))
            .build();

    rig.scope
        .aiServices(Assistant.class)
        .chatModel(agent.calls("add", "{`request`: `2+3`}"))
        .tools(group.asTool("Adds"))
        .chatRequestTransformer(
            request ->
                request.toBuilder()
                    .messages(
                        request.messages().stream()
                            .map(
                                message ->
                                    message instanceof ToolExecutionResultMessage result
                                        ? ToolExecutionResultMessage.from(
                                            result.id(),
                                            result.toolName(),
                                            result.text().replace("secret-1", "someone"))
                                        : message)
                            .toList())
                    .build())
        .build()
        .chat("go");

    assertThat(Rig.lastText(reviewer)).contains("5, says someone");
  }
}
