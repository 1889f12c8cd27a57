package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random peers whose every answer, review, error and type of task holds one word. */
class NoContentTest {
  private static final String WORD = "qzx";

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTraceHoldsTheirTextOnlyWithContentOn(boolean content, @TempDir Path folder)
      throws IOException {
    RepairScope.Builder builder =
        RepairScope.builder().policy(Policy.parse("peers: {breaker: off}"));
    RepairScope scope =
        (content ? builder.traces(folder) : builder.tracesWithoutContent(folder)).build();
    ScriptedModel model = new ScriptedModel().always(request -> reply());
    PeerGroup group =
        PeerGroup.builder(scope, "solve")
            .peer(Peer.model("a", model))
            .peer(Peer.model("b", model))
            .peer(Peer.agent("c", request -> WORD).reviewsWith(model))
            .taskType(request -> request)
            .build();
    for (int task = 0; task < 60; task++) {
      try {
        group.ask(WORD);
      } catch (ReviewFailedException | IllegalStateException failed) {
        // Runs that fail are written too.
      }
    }
    // One flush gives up after ten seconds, which a busy machine may need.
    assertThat(
            IntStream.range(0, 12)
                .anyMatch(i -> TraceWriter.flush(Core.of(scope).engine().listeners())))
        .isTrue();

    StringBuilder traces = new StringBuilder();
    for (File file : folder.toFile().listFiles()) {
      traces.append(Files.readString(file.toPath()));
    }
    assertThat(traces).contains("\"rejected\"", "\"corrected\"", "\"failed\"");
    assertThat(traces.toString().contains(WORD)).isEqualTo(content);
  }

  private AiMessage reply() {
    return switch (random.nextInt(8)) {
      case 0 -> throw new IllegalStateException(WORD);
      case 1 -> AiMessage.from(WORD);
      case 2, 3 -> AiMessage.from(WORD + ". Score: 1");
      default -> AiMessage.from(WORD + ". Score: 0");
    };
  }
}
