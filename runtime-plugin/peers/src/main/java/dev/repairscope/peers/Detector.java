package dev.repairscope.peers;

import static dev.repairscope.peers.PeerState.ISOLATED;
import static dev.repairscope.peers.PeerState.NORMAL;
import static dev.repairscope.peers.PeerState.WATCHED;

import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * Decides a peer's state from its neighbours' scores alone: MeshHeal's slow loop (Chen, Lin, Liang,
 * Bastian and Zou, arXiv 2609.29015).
 *
 * <p>A score's <i>shortfall</i> is the mean recent score of the normal neighbours at the same work,
 * less that score. The peer's mean shortfall is set against a pool of its normal neighbours' own,
 * over all abilities: z = (mean - median) / max(median - lower quartile, {@code min-spread}). Only
 * the pool's lower half gives the spread, as bad peers not yet found stretch the upper. The paper
 * names no quantile rule; this one interpolates linearly. An update is linear in the neighbours'
 * windows, but for sorting the pool.
 *
 * <p>A window of eight scores is often unlucky, so beyond the paper isolation also waits for a
 * CUSUM test (Page, 1954). It treats a score's loss, 1 - score, as a fractional failure, and weighs
 * the neighbours' rate of loss p against a rate halfway from p to 1. For independent scores with a
 * mean loss of at most p, it takes {@code isolation-odds} scores or more, on average, to err. Here
 * p is itself an estimate, so that bound is a guide. Being watched takes half the evidence.
 */
record Detector(Settings.Detection settings) {
  /** Against flawless neighbours, one slip would otherwise be proof. */
  private static final double LEAST_LOSS = 0.02;

  /** How far evidence may exceed what isolation needs, and so what a recovery must first undo. */
  private static final double HEADROOM = 2;

  /** A state that the scores call for, and the figures behind it. */
  record Diagnosis(PeerState state, String reason) {}

  /**
   * Takes a peer's new score.
   *
   * @param matched the normal neighbours' tracks at the same ability and type of task
   * @param pool theirs at every ability, on that type
   * @return empty if there is too little to go on
   */
  Optional<Diagnosis> update(Track track, double score, List<Track> matched, List<Track> pool) {
    track.addScore(score, settings.window());
    Double threshold = settings.fixedThreshold();
    if (threshold != null) {
      return againstThreshold(track, threshold);
    }
    List<Double> references = means(matched, other -> other.scores);
    if (references.isEmpty()) {
      return Optional.empty();
    }
    double reference = Track.mean(references);
    Track.push(track.shortfalls, reference - score, settings.window());
    weigh(track, 1 - score, usualLoss(matched, reference));
    List<Double> pooled = means(pool, other -> other.shortfalls);
    if (track.shortfalls.size() < settings.minScores() || pooled.isEmpty()) {
      return Optional.empty();
    }
    double median = quantile(pooled, 0.5);
    double spread = Math.max(median - quantile(pooled, 0.25), settings.minSpread());
    double z = (Track.mean(track.shortfalls) - median) / spread;
    track.strikes = z >= settings.isolateAt() ? Math.min(track.strikes + 1, 2) : 0;
    return Optional.of(
        new Diagnosis(
            stateAt(track, z),
            String.format(
                Locale.ROOT,
                "its latest scores average %.2f against its neighbours' %.2f (z = %.1f)",
                Track.mean(track.scores),
                reference,
                z)));
  }

  /** The quantile of values in ascending order. */
  static double quantile(List<Double> sorted, double level) {
    double position = level * (sorted.size() - 1);
    double below = sorted.get((int) position);
    return below + (position % 1) * (sorted.get((int) Math.ceil(position)) - below);
  }

  private PeerState stateAt(Track track, double z) {
    double needed = Math.log(settings.isolationOdds());
    if (track.is(ISOLATED)) {
      boolean stillSuspect = needed > 0 && track.evidence >= needed;
      return track.strikes > 0 || stillSuspect ? ISOLATED : WATCHED;
    }
    if (track.strikes == 2 && track.evidence >= needed) {
      return ISOLATED;
    }
    // A watched peer may not review, so watching on luck leaves its neighbours unreviewed.
    return z >= settings.watchAt() && track.evidence >= needed / 2 ? WATCHED : NORMAL;
  }

  private void weigh(Track track, double loss, double usual) {
    double degraded = (1 + usual) / 2;
    double logRatio = loss * Math.log(degraded / usual) + (1 - loss) * Math.log(0.5);
    double most = Math.log(settings.isolationOdds()) + HEADROOM;
    track.evidence = Math.max(0, Math.min(most, track.evidence + logRatio));
  }

  /** The long-run loss, by Laplace's rule, unless the recent one is worse: tasks may get harder. */
  private static double usualLoss(List<Track> matched, double reference) {
    double loss = 1 + matched.stream().mapToDouble(other -> other.loss).sum();
    double weight = 2 + matched.stream().mapToDouble(other -> other.weight).sum();
    return Math.max(LEAST_LOSS, Math.max(loss / weight, 1 - reference));
  }

  private Optional<Diagnosis> againstThreshold(Track track, double threshold) {
    if (track.scores.size() < settings.minScores()) {
      return Optional.empty();
    }
    double mean = Track.mean(track.scores);
    return Optional.of(
        new Diagnosis(
            mean < threshold ? ISOLATED : NORMAL,
            String.format(
                Locale.ROOT,
                "its latest scores average %.2f against a threshold of %.2f",
                mean,
                threshold)));
  }

  private static List<Double> means(List<Track> tracks, Function<Track, Deque<Double>> window) {
    return tracks.stream()
        .map(window)
        .filter(values -> !values.isEmpty())
        .map(Track::mean)
        .sorted()
        .toList();
  }
}
