package dev.repairscope.benchmarks.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.EncodingType;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SimulatedModelTest {
  private static final String TASK =
      "You see a countertop 1, a fridge 1, and a safe 1. Your task is to: put a egg in safe.";
  private static final Call TAKE = Call.take("egg 1", "countertop 1");
  private static final Call PUT = Call.put("egg 1", "safe 1");
  private static final String SEES_EGG =
      "You arrive at countertop 1. On the countertop 1, you see a egg 1, and a pan 1.";
  private static final String TOOK = line(TAKE, "You pick up the egg 1 from the countertop 1.");
  private static final String AT_SAFE =
      line(Call.goTo("safe 1"), "You arrive at safe 1. The safe 1 is closed.");

  private final ChatModel flawless = new SimulatedModel(Profile.FLAWLESS, 1);

  @Test
  void searchesLikelyPlacesAndTakesWhatItSees() {
    assertThat(calls(flawless, history())).containsExactly(Call.goTo("countertop 1"));
    assertThat(calls(flawless, history(Call.goTo("countertop 1"), SEES_EGG))).containsExactly(TAKE);
  }

  @Test
  void checksAfterATimeoutButNotAfterARefusedConnection() {
    Call go = Call.goTo("countertop 1");

    assertThat(calls(flawless, history(go, SEES_EGG, TAKE, "Connection refused")))
        .containsExactly(TAKE);
    assertThat(calls(flawless, history(go, SEES_EGG, TAKE, "Read timed out")))
        .containsExactly(Call.INVENTORY);
    assertThat(
            calls(
                flawless,
                history(
                    go,
                    SEES_EGG,
                    TAKE,
                    "Read timed out",
                    Call.INVENTORY,
                    "You are carrying: a egg 1.")))
        .containsExactly(Call.goTo("safe 1"));
  }

  @Test
  void opensADoorThatARefusedWalkDidNotShow() {
    List<ChatMessage> messages =
        history(TAKE, "You pick up the egg 1.", Call.goTo("safe 1"), "Nothing happens.");

    assertThat(calls(flawless, messages)).containsExactly(Call.open("safe 1"));
  }

  @Test
  void learnsFromANoteWhatRanOnItsBehalf() {
    String noted =
        "Nothing happens.\n[RepairScope: ran "
            + line(Call.goTo("countertop 1"), SEES_EGG).substring(2)
            + "]";

    assertThat(calls(flawless, history(Call.take("egg 2", "countertop 1"), noted)))
        .containsExactly(TAKE);
  }

  @Test
  void repairsWhatThePromptExplains() {
    assertThat(calls(flawless, repair(PUT, TOOK, AT_SAFE), "put", "open"))
        .containsExactly(Call.open("safe 1"), PUT);
    assertThat(calls(flawless, repair(Call.put("pan 1", "countertop 1"), TOOK), "put"))
        .containsExactly(Call.put("egg 1", "countertop 1"));
  }

  @Test
  void failsToRepairWithoutTheEvidenceOrTheTools() {
    assertThat(calls(flawless, repair(PUT, TOOK, "- ..."), "put", "open", "goTo"))
        .doesNotContain(Call.open("safe 1"));
    assertThat(
            calls(flawless, repair(Call.put("pan 1", "safe 1"), "- ...", AT_SAFE), "put", "open"))
        .doesNotContain(PUT);
    assertThat(calls(flawless, repair(PUT, TOOK, AT_SAFE), "put")).isEmpty();
  }

  @Test
  void errsInARepairExactlyWhenItWouldOnItsOwnSecondTry() {
    List<ChatMessage> playing =
        history(
            TAKE,
            "You pick up the egg 1 from the countertop 1.",
            Call.goTo("safe 1"),
            "You arrive at safe 1. The safe 1 is closed.",
            PUT,
            "Nothing happens.");
    int repeats = 0;
    for (int seed = 0; seed < 1000; seed++) {
      ChatModel model = new SimulatedModel(Profile.GPT_35, seed);
      Call first = calls(model, repair(PUT, TOOK, AT_SAFE), "put", "open", "goTo").get(0);
      assertThat(calls(model, playing)).containsExactly(first);
      repeats += first.equals(PUT) ? 1 : 0;
    }
    double repeat = Profile.GPT_35.repeatChance();
    double expected = repeat + (1 - repeat) * Profile.GPT_35.chanceOf(Mistake.SKIPS_THE_DOOR);
    assertThat(repeats / 1000.0).isCloseTo(expected, withinPercentage(15));
  }

  @Test
  void answersARequestAlikeWhateverItWasAskedBefore() {
    List<ChatMessage> request =
        history(Call.goTo("fridge 1"), "You arrive at fridge 1. On the fridge 1, you see nothing.");
    List<List<Call>> replies = new ArrayList<>();
    for (int seed = 0; seed < 50; seed++) {
      ChatModel used = new SimulatedModel(Profile.GPT_35, seed);
      calls(used, history(Call.goTo("countertop 1"), SEES_EGG));
      replies.add(calls(used, request));
      assertThat(calls(new SimulatedModel(Profile.GPT_35, seed), request))
          .isEqualTo(replies.get(seed));
    }
    assertThat(replies.stream().distinct()).hasSizeGreaterThan(1);
  }

  @Test
  void countsSchemasAndCountsLongPromptsExactly() {
    String prompt = String.join("\n", IntStream.range(0, 200).mapToObj(i -> TOOK + i).toList());
    TokenCounter counter = new TokenCounter();
    int plain = counter.count(request(List.of(UserMessage.from(prompt))));
    int whole =
        Encodings.newLazyEncodingRegistry()
            .getEncoding(EncodingType.CL100K_BASE)
            .countTokens(prompt);

    assertThat(plain).isEqualTo(whole + 4);
    assertThat(counter.count(request(List.of(UserMessage.from(prompt)), "put")))
        .isGreaterThan(plain);
  }

  private static String line(Call call, String result) {
    return "- %s %s -> \"%s\"".formatted(call.tool(), call.arguments(), result);
  }

  private static List<ChatMessage> repair(Call failed, String... steps) {
    return List.of(
        UserMessage.from(
            "User request: \"%s\"\nEarlier steps:\n%s\nFailed call: %s %s\nError: \"Nothing happens.\""
                .formatted(TASK, String.join("\n", steps), failed.tool(), failed.arguments())));
  }

  private static List<ChatMessage> history(Object... callsAndResults) {
    List<ChatMessage> messages = new ArrayList<>(List.of(UserMessage.from(TASK)));
    for (int i = 0; i < callsAndResults.length; i += 2) {
      Call call = (Call) callsAndResults[i];
      ToolExecutionRequest request =
          ToolExecutionRequest.builder().name(call.tool()).arguments(call.arguments()).build();
      messages.add(AiMessage.from(request));
      messages.add(ToolExecutionResultMessage.from(request, (String) callsAndResults[i + 1]));
    }
    return messages;
  }

  private static ChatRequest request(List<ChatMessage> messages, String... tools) {
    return ChatRequest.builder()
        .messages(messages)
        .toolSpecifications(
            Stream.of(tools).map(name -> ToolSpecification.builder().name(name).build()).toList())
        .build();
  }

  private static List<Call> calls(ChatModel model, List<ChatMessage> messages, String... tools) {
    return model.chat(request(messages, tools)).aiMessage().toolExecutionRequests().stream()
        .map(call -> Call.of(call.name(), RequestReader.json(call.arguments())))
        .toList();
  }
}
