package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedStateTest {
  private static final String VERSION_1 =
      """
      {"version": 1, "group": "add", "tracks": [
        {"peer": "a", "ability": "add", "task_type": "", "state": "ISOLATED",
         "scores": [0.0, 0.25, 0.0], "shortfalls": [1.0, 0.75, 1.0], "strikes": 2, "evidence": 8.9,
         "loss": 1.0, "weight": 9.5, "passes": 0, "until_probe": 4}]}
      """;

  private final Rig rig = new Rig("");
  private final PeerGroup group = rig.three().build();
  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("peers.json");
  }

  @Test
  void aRestoredGroupGoesOnWhereTheSavedOneWas() throws IOException {
    rig.a.wrong = true;
    Rig.askUntil(group, "a", PeerState.ISOLATED);
    group.save(file);
    String saved = Files.readString(file);
    PeerGroup restored = rig.three().build();
    restored.restore(file);
    restored.save(file);

    assertThat(file).hasContent(saved);
    rig.a.wrong = false;
    assertThat(Rig.askUntil(restored, "a", PeerState.WATCHED))
        .isEqualTo(Rig.askUntil(group, "a", PeerState.WATCHED));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void versionOneOpensHoweverAnEditorSavedIt(String charset) throws IOException {
    Files.writeString(file, "\uFEFF" + VERSION_1.replace("\n", "\r\n"), Charset.forName(charset));
    group.restore(file);

    assertThat(Stream.of("a", "b").map(group::state))
        .containsExactly(PeerState.ISOLATED, PeerState.NORMAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "version": 1 | "version": 2, "more": 0 | has version 2 and this release reads version 1
      "version": 1, | '' | it has no version
      "group": "add" | "group": "other" | state of the group "other"
      0.25 | 25 | scores has 25.0, not a number from 0 to 1
      0.25 | null | scores has null
      ISOLATED | GONE | :2: the saved state is damaged
      "passes": 0, | '' | damaged
      4}]} | 4 | damaged
      """)
  void aFileThatCannotBeUsedIsNamedAndChangesNothing(String part, String instead, String message)
      throws IOException {
    group.restore(Files.writeString(file, VERSION_1));
    Files.writeString(file, VERSION_1.replace(part, instead));

    assertThatThrownBy(() -> group.restore(file))
        .isInstanceOf(IOException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(message);
    assertThat(group.state("a")).isEqualTo(PeerState.ISOLATED);
  }

  @Test
  void aFileThatAnEarlierReleaseSavedIsRestoredInFull() throws IOException {
    Path saved = Path.of("src/test/resources/state-version-1.json");
    group.restore(saved);
    group.save(file);

    assertThat(group.state("a", "add", "größer")).isEqualTo(PeerState.ISOLATED);
    assertThat(group.state("a", "add", "")).isEqualTo(PeerState.NORMAL);
    assertThat(Files.readAllLines(file)).isEqualTo(Files.readAllLines(saved));
  }

  @Test
  void anIsolatedPeerWhoseFellowsHaveLeftGetsWorkAgain() throws IOException {
    PeerGroup alone = rig.group(Peer.model("a", rig.a)).build();
    alone.restore(Files.writeString(file, VERSION_1));

    assertThat(alone.state("a")).isEqualTo(PeerState.WATCHED);
    assertThat(alone.ask("2+3")).isEqualTo("5");
  }

  @Test
  void theStateIsBoundedHoweverManyTypesOfTaskThereAre() throws IOException {
    PeerGroup typed = rig.three().scorer(Adder::score).taskType(request -> request).build();
    Rig.ask(typed, 3 * Health.MAX_TYPES);
    typed.save(file);

    List<SavedTrack> tracks = new ArrayList<>();
    StateFile.read(file, "add", tracks::add);
    assertThat(tracks).hasSize(3 * Health.MAX_TYPES);
  }
}
