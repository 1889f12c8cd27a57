package dev.repairscope.peers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Track} as it is stored. Whose turn it was is not kept. */
record SavedTrack(
    String peer,
    String ability,
    String taskType,
    PeerState state,
    List<Double> scores,
    List<Double> shortfalls,
    int strikes,
    double evidence,
    double loss,
    double weight,
    int passes,
    int untilProbe) {

  SavedTrack {
    scores.forEach(score -> require("scores", score, 0, 1));
    shortfalls.forEach(shortfall -> require("shortfalls", shortfall, -1, 1));
    require("strikes", strikes, 0, 2);
    require("evidence", evidence, 0, 100);
    require("weight", weight, 0, 100);
    require("loss", loss, 0, 100);
    require("passes", passes, 0, 1_000_000);
    require("until_probe", untilProbe, 0, 1_000_000);
  }

  static SavedTrack of(String type, String ability, Track track) {
    return new SavedTrack(
        track.peer.name,
        ability,
        type,
        track.state,
        List.copyOf(track.scores),
        List.copyOf(track.shortfalls),
        track.strikes,
        track.evidence,
        track.loss,
        track.weight,
        track.passes,
        track.untilProbe);
  }

  /** Fits it to today's settings, which may have a shorter window or quicker probes. */
  void copyTo(Track track, Settings settings) {
    int window = settings.detection().window();
    scores.forEach(score -> Track.push(track.scores, score, window));
    shortfalls.forEach(shortfall -> Track.push(track.shortfalls, shortfall, window));
    track.state = state;
    track.strikes = strikes;
    track.evidence = evidence;
    track.loss = Math.min(loss, weight);
    track.weight = weight;
    track.passes = passes;
    track.untilProbe = Math.min(untilProbe, settings.routing().probeEvery());
  }

  private static void require(String field, @Nullable Number value, int min, int max) {
    if (value == null || !(value.doubleValue() >= min && value.doubleValue() <= max)) {
      throw new IllegalArgumentException(
          field + " has " + value + ", not a number from " + min + " to " + max);
    }
  }
}
