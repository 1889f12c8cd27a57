package dev.repairscope.worldmodel;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.CallingTree;
import dev.repairscope.ErrorEstimator.Score;
import dev.repairscope.worldmodel.internal.tree.HeldOut;
import dev.repairscope.worldmodel.internal.tree.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorldModelTest {
  private static final WorldModel MODEL = WorldModel.train(Runs.paying(60, 1));
  private static final CallingTree FAILED =
      Runs.of(List.of("getNews", "getCard", "getTime", "getMap", "getMail", "getAd", "pay!"));

  @TempDir Path folder;

  @Test
  void itBlamesTheStepThatRecoveriesRedid() {
    List<Score> scores = MODEL.estimate(FAILED, 7).scores();

    assertThat(scores.get(7)).isEqualTo(new Score(1, 0));
    assertThat(scores.get(2).error()).isGreaterThan(0.7);
    assertThat(IntStream.of(0, 1, 3, 4, 5, 6).mapToObj(i -> scores.get(i).error()))
        .allMatch(error -> error < 0.2);
  }

  @Test
  void itBeatsTheDefaultWhereThereIsAPatternAndNotWhereItHasChanged() {
    List<String> calls =
        List.of("getCard", "a", "b", "c", "d", "e", "getAd", "pay!", "getAd", "pay");

    assertThat(HeldOut.of(MODEL, Runs.paying(40, 2)).modelWins()).isTrue();
    assertThat(HeldOut.of(MODEL, Collections.nCopies(40, Runs.of(calls))).modelWins()).isFalse();
    assertThat(HeldOut.of(MODEL, Runs.paying(5, 2)).modelWins()).as("too few runs").isFalse();
  }

  @Test
  void everyNodeOfAHugeTreeGetsAScore() {
    CallingTree huge = Runs.of(Collections.nCopies(50_000, "getCard"));

    for (int failed : new int[] {0, 25_000, 50_000}) {
      List<Score> scores = MODEL.estimate(huge, failed).scores();
      assertThat(scores).hasSize(50_001);
      assertThat(scores.get(failed).error()).isEqualTo(1);
    }
  }

  @Test
  void aSavedModelEstimatesTheSameEvenAfterAWindowsEditor() throws IOException {
    Path file = folder.resolve("model.json");
    MODEL.save(file);
    assertThat(folder.toFile().list()).containsExactly("model.json");
    Files.writeString(file, Files.readString(file).replace("],", "],\r\n"), UTF_16);

    assertThat(WorldModel.load(file).estimate(FAILED, 7)).isEqualTo(MODEL.estimate(FAILED, 7));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version":1       | "version":2       | has version "2", but this release reads version 1
          repairscope-world | another           | this is not a world model
          "gain":[^,]*      | "gain":0          | gain must be positive
          \\[\\[[^,]*,      | [[                | weights[0] must be a list of 16
          \\[\\[[^,]*       | [[1e999           | weights[0][0] must be a number
          \\[\\[[^,]*       | [[null            | weights[0][0] must be a number
          ]]}               | ''                | cut off or damaged
          (?s).*            | ''                | this is not a world model
          """)
  void aBadFileIsRefusedWithItsNameTheCauseAndTheRemedy(String part, String damage, String cause)
      throws IOException {
    Path file = folder.resolve("model.json");
    MODEL.save(file);
    Files.writeString(file, Files.readString(file).replaceFirst(part, damage));

    assertThatThrownBy(() -> WorldModel.load(file))
        .isInstanceOf(WorldModelException.class)
        .hasMessageContainingAll(file.toString(), cause, "world-model train");
  }

  @Test
  void aMissingFileOrFolderIsNamed() {
    Path nowhere = folder.resolve("absent/model.json");

    assertThatThrownBy(() -> WorldModel.load(nowhere)).hasMessage(nowhere + ": no such file");
    assertThatThrownBy(() -> MODEL.save(nowhere)).hasMessageContaining("cannot be written");
  }

  @Test
  void trainingNeedsTwentyRecoveries() {
    assertThat(WorldModel.train(Runs.paying(20, 1)).estimate(FAILED, 7).scores()).hasSize(8);
    assertThatThrownBy(() -> WorldModel.train(Runs.paying(19, 1)))
        .isInstanceOf(WorldModelException.class)
        .hasMessageContainingAll("at least 20", "but has 19", "Record more runs");
  }

  @Test
  void aFileLoadsUpToItsLimit() throws IOException {
    Path file = folder.resolve("model.json");
    MODEL.save(file);
    String full = Files.readString(file) + " ".repeat((1 << 20) - (int) Files.size(file));

    assertThat(WorldModel.load(Files.writeString(file, full)).estimate(FAILED, 7))
        .isEqualTo(MODEL.estimate(FAILED, 7));
    assertThatThrownBy(() -> WorldModel.load(Files.writeString(file, full + " ")))
        .hasMessageContaining("limit of 1048576 bytes");
  }
}
