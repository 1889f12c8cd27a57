package dev.repairscope.opentelemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import java.io.File;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random conversations in which every text of the user, the models and the tools holds one word.
 * With content off that word must be in no span, metric or trace.
 */
class NoContentTest {
  @RegisterExtension static final OpenTelemetryExtension SDK = OpenTelemetryExtension.create();

  private static final String WORD = "qzx";
  private static final String POLICY =
      """
      defaults: {max-tier: full, may-call: '*', keep: {backoff: 0s}, repeat-limit: 1}
      tools:
        find: {effect: read}
        pay: {effect: write, failures: [{result: declined, kind: state, no-effect: true, remedy: [{call: find, arguments: {what: '${args.what}'}}]}]}
      """;
  private static final List<String> NAMES =
      List.of(
          "find",
          "find",
          "pay",
          "pay",
          "delegate",
          "functions.Find",
          "qzx",
          "find_qzx",
          "mail(to=\"qzx@example.org\")",
          "find<|qzx|>");
  private static final List<String> ARGUMENTS =
      List.of(
          "{`what`:`qzx`}",
          "{`what`:`qzx 2`}",
          "{`what`:`qzx 3`}",
          "{what: 'qzx'}",
          "{`qzx`:`qzx`}",
          "{`what`:{`qzx`:1}}",
          "{`what`:`qzx",
          "qzx");

  @TempDir Path folder;

  private final Random random = new Random(1);
  private RepairScope scope;
  private int depth;

  interface Assistant {
    String ask(String text);
  }

  final class Tools {
    @Tool
    String find(String what) throws IOException {
      return behave();
    }

    @Tool
    String pay(String what) throws IOException {
      return behave();
    }

    @Tool
    String delegate(String what) {
      return depth > 1 ? WORD : converse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"enforce", "observe"})
  void withContentOffNoTextGetsOut(String mode) throws IOException {
    play(
        mode,
        RepairScope.builder()
            .listener(RepairTelemetry.of(SDK.getOpenTelemetry()))
            .tracesWithoutContent(folder));

    assertThat(exported())
        .allSatisfy(
            output ->
                assertThat(output)
                    .contains("find", "_OTHER", "failed")
                    .doesNotContainIgnoringCase(WORD));
  }

  @Test
  void withContentOnTheSameSearchFindsIt() throws IOException {
    play(
        "enforce",
        RepairScope.builder()
            .listener(RepairTelemetry.withContent(SDK.getOpenTelemetry()))
            .traces(folder));

    assertThat(exported()).map(output -> output.contains(WORD)).containsExactly(true, false, true);
    assertThat(exported().get(2))
        .contains(
            "\"repaired\"",
            "\"refused\"",
            "\"withheld\"",
            "\"normalized\"",
            "\"region-selected\"",
            "\"id\":-1");
  }

  private void play(String mode, RepairScope.Builder builder) {
    scope = builder.policy(Policy.parse(POLICY + "mode: " + mode)).build();
    for (int conversation = 0; conversation < 60; conversation++) {
      converse();
    }
    // One flush gives up after ten seconds, which a busy machine may need.
    assertThat(
            IntStream.range(0, 12)
                .anyMatch(i -> TraceWriter.flush(Core.of(scope).engine().listeners())))
        .isTrue();
  }

  private String converse() {
    Assistant assistant =
        scope
            .aiServices(Assistant.class)
            .chatModel(new ScriptedModel().always(request -> reply()))
            .chatMemory(MessageWindowChatMemory.withMaxMessages(100))
            .tools(new Tools())
            .build();
    depth++;
    for (int turn = 0; turn < 2; turn++) {
      try {
        assistant.ask("Find " + WORD);
      } catch (RuntimeException failed) {
        // Runs that fail are exported too.
      }
    }
    depth--;
    return WORD;
  }

  private AiMessage reply() {
    if (random.nextInt(30) == 0) {
      throw new IllegalStateException(WORD);
    }
    ToolExecutionRequest call =
        ScriptedModel.call(any(NAMES), any(ARGUMENTS)).toBuilder()
            .id(
                random.nextInt(4) == 0
                    ? "for " + WORD + random.nextInt()
                    : "call_" + random.nextInt())
            .build();
    return random.nextInt(4) == 0 ? AiMessage.from(WORD) : AiMessage.from(WORD, List.of(call));
  }

  private String behave() throws IOException {
    return switch (random.nextInt(6)) {
      case 0 -> throw new SocketTimeoutException(WORD);
      case 1 -> throw new IllegalArgumentException("what is " + WORD, new IOException(WORD));
      case 2 -> "declined: " + WORD;
      default -> WORD + " 2, " + WORD + " 3";
    };
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** The spans, the metrics and the traces, each as text. */
  private List<String> exported() throws IOException {
    StringBuilder traces = new StringBuilder();
    for (File file : folder.toFile().listFiles()) {
      traces.append(Files.readString(file.toPath()));
    }
    return List.of(SDK.getSpans().toString(), SDK.getMetrics().toString(), traces.toString());
  }
}
