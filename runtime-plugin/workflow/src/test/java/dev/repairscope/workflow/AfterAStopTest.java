package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What agents do when a workflow has stopped, other than calling it again as it was. */
class AfterAStopTest {
  private static final String SEND =
      """
      inputs: {order: string, to: string}
      steps:
      - {call: charge, args: {order: '${input.order}'}}
      - {call: ship, args: {to: '${input.to}'}}
      - {call: mail, args: {to: '${input.to}'}}
      """;
  private static final String TO_ROME = "{`order`:`A`,`to`:`Rome`}";
  private static final String ROME = "{`to`:`Rome`}";

  static final class Post {
    final List<String> log = new CopyOnWriteArrayList<>();

    /** The attempts that are refused, counted from 1 over all tools. */
    Set<Integer> refused = Set.of(2);

    Set<Integer> declined = Set.of();
    private int attempts;

    @Tool
    String charge(String order) {
      return make("charge " + order);
    }

    @Tool
    String ship(String to) {
      return make("ship " + to);
    }

    @Tool
    String mail(String to) {
      return make("mail " + to);
    }

    @Tool
    String wire(String order) {
      return make("wire " + order);
    }

    @CompensateFor("charge")
    void refund(String order) {
      log.add("refund " + order);
    }

    @CompensateFor("ship")
    void recall(String to) {
      log.add("recall " + to);
    }

    private String make(String write) {
      if (refused.contains(++attempts)) {
        throw Shop.refused();
      }
      if (declined.contains(attempts)) {
        return "{\"status\":\"declined\"}";
      }
      log.add(write);
      return "done";
    }
  }

  @TempDir Path folder;
  private final Post post = new Post();

  private DropIn agent(String workflow) throws IOException {
    return agent(workflow, "");
  }

  private DropIn agent(String workflow, String policy) throws IOException {
    DropIn agent =
        new DropIn(folder, post).saving("send.yaml", workflow).under(Rig.REFUSALS + policy);
    agent.settings =
        service ->
            service.toolExecutionErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text("Refused"));
    return agent;
  }

  /** Makes the calls, each a tool and its arguments, in one turn or in a turn each. */
  private static void play(DropIn agent, Mode mode, boolean oneTurn, String... calls) {
    DropIn.Turns turns = agent.conversation(mode);
    for (String call : calls) {
      agent.model.calls(call.substring(0, call.indexOf('{')), call.substring(call.indexOf('{')));
      if (!oneTurn) {
        agent.model.says("done");
        turns.chat("alice", "Go on");
      }
    }
    if (oneTurn) {
      agent.model.says("done");
      turns.chat("alice", "Send it");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWriteThatTheAgentMadeItselfIsNotMadeAgain(Mode mode) throws IOException {
    for (boolean oneTurn : List.of(true, false)) {
      post.log.clear();
      post.attempts = 0;
      DropIn agent = agent(SEND);

      play(agent, mode, oneTurn, "send" + TO_ROME, "ship" + ROME, "send" + TO_ROME);

      assertThat(post.log).containsExactly("charge A", "ship Rome", "mail Rome");
      assertThat(agent.told()).contains("you have made this call yourself");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyAWriteSinceTheStopCountsAndOnlyUntilTheWorkflowCompletes(boolean oneTurn)
      throws IOException {
    post.refused = Set.of(3);

    play(
        agent(SEND),
        Mode.BLOCKING,
        oneTurn,
        "mail" + ROME,
        "send" + TO_ROME,
        "ship" + ROME,
        "send" + TO_ROME,
        "send" + TO_ROME);

    assertThat(post.log)
        .containsExactly(
            "mail Rome",
            "charge A",
            "ship Rome",
            "mail Rome",
            "charge A",
            "ship Rome",
            "mail Rome");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallThatFailedOrWasDeclinedOrWentElsewhereDoesNotCount(boolean oneTurn) throws IOException {
    post.refused = Set.of(2, 3);
    post.declined = Set.of(4);

    play(
        agent(SEND),
        Mode.BLOCKING,
        oneTurn,
        "send" + TO_ROME,
        "ship" + ROME,
        "ship" + ROME,
        "ship{`to`:`Oslo`}",
        "send" + TO_ROME);

    assertThat(post.log).containsExactly("charge A", "ship Oslo", "ship Rome", "mail Rome");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oneCallOfTheAgentAnswersOnePassOfALoop(boolean oneTurn) throws IOException {
    post.refused = Set.of(1, 4);

    play(
        agent("inputs: {}\nsteps: {repeat: 4, do: {call: ship, args: {to: Rome}}}"),
        Mode.BLOCKING,
        oneTurn,
        "send{}",
        "ship" + ROME,
        "send{}",
        "send{}");

    assertThat(post.log).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallThatWasCompensatedDoesNotCount(boolean oneTurn) throws IOException {
    assumeTrue(DropIn.hasMethod(AiServices.class, "compensateOnToolErrors"));
    post.refused = Set.of(2, 4);
    DropIn agent = agent(SEND);
    agent.settings = service -> service.compensateOnToolErrors(true);
    DropIn.Turns turns = agent.conversation(Mode.BLOCKING);
    agent.model.calls("send", TO_ROME).calls("ship", ROME).calls("mail", ROME);
    if (!oneTurn) {
      agent.model.says("done");
      turns.chat("alice", "Send it");
    }
    agent.model.calls("send", TO_ROME).says("done");

    turns.chat("alice", "Send it");

    assertThat(post.log)
        .containsExactly(
            "charge A",
            "refund A",
            "ship Rome",
            "recall Rome",
            "charge A",
            "ship Rome",
            "mail Rome");
  }

  @ParameterizedTest
  @EnumSource
  void correctedInputsDoNotRepeatAFinishedWriteUntilTheAgentHasBeenTold(Mode mode)
      throws IOException {
    String corrected = "send{`order`:`a `,`to`:`Roma`}";
    for (boolean oneTurn : List.of(true, false)) {
      post.log.clear();
      post.attempts = 0;
      DropIn agent = agent(SEND);

      play(agent, mode, oneTurn, "send" + TO_ROME, corrected);
      assertThat(post.log).containsExactly("charge A");
      assertThat(agent.told())
          .contains("had already made this write: charge")
          .doesNotContain("Finished", "Left");

      post.attempts = 0;
      play(agent(SEND), mode, oneTurn, "send" + TO_ROME, corrected, corrected);
      assertThat(post.log)
          .containsExactly("charge A", "charge A", "charge a ", "ship Roma", "mail Roma");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void otherWorkGoesOnAndSoDoesAllOnceTheStoppedCallHasCompleted(boolean oneTurn)
      throws IOException {
    play(
        agent(SEND),
        Mode.BLOCKING,
        oneTurn,
        "send" + TO_ROME,
        "send{`order`:`B`,`to`:`Rome`}",
        "send" + TO_ROME,
        "send{`order`:`A`,`to`:`Oslo`}");

    assertThat(post.log)
        .containsExactly(
            "charge A",
            "charge B",
            "ship Rome",
            "mail Rome",
            "ship Rome",
            "mail Rome",
            "charge A",
            "ship Oslo",
            "mail Oslo");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCallThatWasWithheldDoesNotCount(boolean oneTurn) throws IOException {
    post.refused = Set.of();

    play(
        agent(SEND, "tools: {ship: {approval: always}}"),
        Mode.BLOCKING,
        oneTurn,
        "send" + TO_ROME,
        "ship" + ROME,
        "send" + TO_ROME);

    assertThat(post.log).containsExactly("charge A");
  }

  @Test
  void aMemoryThatLosesTheMarkOfAnErrorMakesNoFailedCallCount() throws IOException {
    post.refused = Set.of(2, 3);
    DropIn agent = agent(SEND);
    ChatMemoryStore store =
        new InMemoryChatMemoryStore() {
          @Override
          public List<ChatMessage> getMessages(Object id) {
            return super.getMessages(id).stream()
                .map(
                    message ->
                        message instanceof ToolExecutionResultMessage result
                            ? ToolExecutionResultMessage.from(
                                result.id(), result.toolName(), result.text())
                            : message)
                .toList();
          }
        };
    agent.settings =
        service ->
            service.chatMemoryProvider(
                id ->
                    MessageWindowChatMemory.builder()
                        .id(id)
                        .maxMessages(50)
                        .chatMemoryStore(store)
                        .build());

    play(
        agent,
        Mode.BLOCKING,
        false,
        "send" + TO_ROME,
        "ship" + ROME,
        "send{`order`:`A`,`to`:`Oslo`}",
        "send" + TO_ROME);

    assertThat(post.log).containsExactly("charge A", "ship Rome", "mail Rome");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void correctedInputsDoNotRepeatAWriteThatTheAgentMadeItself(boolean oneTurn) throws IOException {
    post.refused = Set.of(1);
    DropIn agent = agent(SEND);

    play(
        agent,
        Mode.BLOCKING,
        oneTurn,
        "send" + TO_ROME,
        "charge{`order`:`A`}",
        "send{`order`:`A`,`to`:`Oslo`}");

    assertThat(post.log).containsExactly("charge A");
    assertThat(agent.told()).contains("had already made this write: charge");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theAgentsCallOfAFallbackAnswersTheStep(boolean oneTurn) throws IOException {
    post.refused = Set.of(1);
    DropIn agent = agent(SEND, "tools: {charge: {fallback: wire, max-tier: none}}");

    play(agent, Mode.BLOCKING, oneTurn, "send" + TO_ROME, "wire{`order`:`A`}", "send" + TO_ROME);

    assertThat(post.log).containsExactly("wire A", "ship Rome", "mail Rome");
  }

  @ParameterizedTest
  @EnumSource
  void aWarningCountsOnlyOnceTheModelHasReadIt(Mode mode) throws IOException {
    String corrected = "{`order`:`A`,`to`:`Oslo`}";
    DropIn agent = agent(SEND);
    agent
        .model
        .calls("send", TO_ROME)
        .calls(ScriptedModel.call("send", corrected), ScriptedModel.call("send", corrected));

    agent.chat(mode, "alice", "Send it");

    assertThat(post.log).containsExactly("charge A");
  }
}
