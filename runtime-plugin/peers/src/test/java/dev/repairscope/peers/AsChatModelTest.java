package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.peers.Rig.Assistant;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AsChatModelTest {
  interface Later {
    CompletableFuture<String> chat(String message);
  }

  private static Assistant assistant(Rig rig, PeerGroup group) {
    return rig.scope.aiServices(Assistant.class).chatModel(group.asChatModel()).build();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void reviewsAndTakeoversAreInTheAgentsRunAndNoTokenCountsTwice(boolean async) {
    Rig rig = new Rig("");
    rig.a.wrong = true;
    PeerGroup group = rig.three().build();

    String answer =
        async
            ? rig.scope
                .aiServices(Later.class)
                .chatModel(group.asChatModel())
                .build()
                .chat("2+3")
                .join()
            : assistant(rig, group).chat("2+3");

    assertThat(answer).isEqualTo("5");
    assertThat(rig.reports).hasSize(1);
    RunReport report = rig.lastReport();
    assertThat(report.tree().edges()).contains(new Edge(1, 2, EdgeType.CALLS));
    assertThat(report.tree().node(2)).returns("a", Node::name).returns(Status.FAILED, Node::status);
    assertThat(report.events()).hasSize(2);
    assertThat(List.of(report.agentTokens().total(), report.repairTokens().total()))
        .containsExactly(110L, 990L);
    assertThat(report.tree().nodes().stream().mapToLong(node -> node.tokens().total()).sum())
        .isEqualTo(1100);
  }

  @Test
  void aWrongToolCallIsCorrectedBeforeTheToolRuns() {
    Rig rig = new Rig("");
    ScriptedModel careless =
        new ScriptedModel()
            .calls("calculate", "{`sum`: `2+4`}")
            .always(request -> AiMessage.from("Score: 1"));
    ScriptedModel careful = new ScriptedModel();
    IntStream.range(0, 7).forEach(review -> careful.says("It asked for 2+3. Score: 0.25"));
    IntStream.range(0, 3).forEach(correction -> careful.calls("calculate", "{`sum`: `2+3`}"));
    AsToolTest.Calculator calculator = new AsToolTest.Calculator();
    PeerGroup group = rig.group(Peer.model("a", careless), Peer.model("b", careful)).build();

    rig.scope
        .aiServices(Assistant.class)
        .chatModel(group.asChatModel())
        .tools(calculator)
        .build()
        .chat("2+3");

    assertThat(calculator.calls).isOne();
    assertThat(Rig.lastText(careful)).isEqualTo("5");
    assertThat(careful.requests().get(0).toolSpecifications()).as("a reviewer's tools").isEmpty();
    assertThat(careful.requests().get(7).toolSpecifications()).as("a corrector's tools").hasSize(1);
    assertThat(rig.reports).hasSize(1);
    assertThat(rig.verdicts())
        .containsExactly(Verdict.REJECTED, Verdict.CORRECTED, Verdict.ACCEPTED);
  }

  @Test
  void reviewsAndTakeoversAreInTheTrace(@TempDir Path folder) throws IOException {
    Rig rig = new Rig("");
    rig.a.wrong = true;
    RepairScope scope = RepairScope.builder().traces(folder).build();
    PeerGroup group =
        PeerGroup.builder(scope, "add")
            .peer(Peer.model("a", rig.a))
            .peer(Peer.model("b", rig.b))
            .build();
    scope.aiServices(Assistant.class).chatModel(group.asChatModel()).build().chat("2+3");
    assertThat(TraceWriter.flush(Core.of(scope).engine().listeners())).isTrue();

    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.findFirst().orElseThrow())
          .content()
          .contains("\"review\"", "\"peer-judged\"", "\"verdict\":\"corrected\"", "\"score\":0.0");
    }
  }

  @Test
  void aSoundResponseIsThePeersOwn() {
    ChatResponse response = ChatResponse.builder().aiMessage(AiMessage.from("5")).build();
    Peer peer = Peer.model("a", new ScriptedModel().responds(request -> response));

    assertThat(
            new Rig("")
                .group(peer)
                .scorer(Adder::score)
                .build()
                .asChatModel()
                .chat(UserMessage.from("2+3")))
        .isSameAs(response);
  }

  @Test
  void withoutRepairCallsAFailedReplyEndsTheRun() {
    Rig rig = new Rig("budget: {repair-calls: 0}");
    rig.a.wrong = true;

    assertThatThrownBy(() -> assistant(rig, rig.three().build()).chat("2+3"))
        .isInstanceOf(ReviewFailedException.class)
        .hasMessageContaining("the sum is off")
        .hasMessageContaining("cap of 0 repair-calls");
    assertThat(rig.lastReport().outcome()).isEqualTo(Outcome.FAILED);
    assertThat(rig.lastReport().agentTokens().total()).isEqualTo(110);
  }

  @Test
  void theReviewsOfOneOutputKeepWithinTheBudget() {
    Rig rig = new Rig("{budget: {repair-tokens: 300}, peers: {method: paper}}");
    assistant(rig, rig.three().build()).chat("2+3");
    assertThat(rig.lastReport().repairTokens().total()).isEqualTo(220);

    Rig none = new Rig("budget: {time: 0s}");
    assertThat(assistant(none, none.three().build()).chat("2+3")).isEqualTo("5");
    assertThat(none.reviews()).isZero();
    assertThat(none.verdicts()).containsExactly(Verdict.UNREVIEWED);
  }

  @Test
  void underStockAiServicesEachTurnIsARunOfItsOwn() {
    Rig rig = new Rig("");
    rig.a.wrong = true;

    assertThat(AiServices.create(Assistant.class, rig.three().build().asChatModel()).chat("2+3"))
        .isEqualTo("5");
    assertThat(rig.lastReport().agentTokens().total()).isEqualTo(110);
  }
}
