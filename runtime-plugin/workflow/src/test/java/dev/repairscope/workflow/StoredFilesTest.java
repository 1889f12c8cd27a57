package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files under version-1 were written by release 0.1.0, and must not be written again. */
class StoredFilesTest {
  private static final Path FOLDER = Path.of("src/test/resources/version-1");

  @ParameterizedTest
  @CsvSource({
    "loops, 3",
    "patched, 5",
    "reviewed, 3",
    "replanned, 5",
    "unknown, 2",
    "repeated-write, 2",
    "limited, 2",
    "bad-expression, 1",
    "failed-expression, 1",
    "failed-check, 1"
  })
  void aStoredRecordingReplays(String name, int calls) throws IOException {
    Recording recording =
        Recording.fromJson(Files.readString(FOLDER.resolve(name + ".recording.json")));

    assertThat(recording.replay()).hasSize(calls);
    assertThat(Recording.fromJson(recording.toJson()).replay()).isEqualTo(recording.replay());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"loops | 69.97, small, 3, 007, 59.970, 23, 12345678.90", "patched | parcel-9"})
  void aStoredWorkflowRuns(String name, String answer) {
    Workflow workflow = Workflow.load(FOLDER.resolve(name + ".workflow.json"));

    assertThat(new Rig("").replies("2").workflows().run(Rig.GOAL, workflow, Map.of()).answer())
        .isEqualTo(answer);
  }
}
