package dev.repairscope.peers;

import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * The neighbours who judge one output, and correct it: MeshHeal's fast loop (arXiv 2609.29015).
 *
 * <p>One of them scores it several times in separate contexts. A low median or a wide deviation
 * calls a committee of two, who score alone, read each other and score again; the mean of that
 * second round stands. If it fails, both write a correction and the first merges them. A lone
 * reviewer fills both seats. That is at most {@code 2 * reviews + 4} reviews and three corrections.
 *
 * <p>The adaptive method repeats a review only while that could change what happens next, and
 * spends some of the saving on reviewing the correction. The paper has no unusable reviews. Here
 * one is left out, a first reviewer who gives nothing usable is replaced once, and where a round
 * gives nothing the one before it stands.
 */
final class Panel {
  private static final double SURE = 0.9;

  private final List<Peer> seats;
  private final Submission draft;
  private final Spending spending;
  private final Settings.ReviewSettings settings;

  Panel(
      List<Peer> reviewers, Submission draft, Spending spending, Settings.ReviewSettings settings) {
    this.seats = List.of(reviewers.get(0), reviewers.get(Math.min(1, reviewers.size() - 1)));
    this.draft = draft;
    this.spending = spending;
    this.settings = settings;
  }

  /** The output's score, with the reason given for the lowest; empty if no review was usable. */
  Optional<Opinion> judge(boolean committeeRequired) {
    List<Opinion> first = settings.adaptive() && committeeRequired ? List.of() : repeatedReview();
    Optional<Opinion> median = summary(first, scores -> Detector.quantile(scores, 0.5));
    boolean doubted =
        median.isPresent()
            && (settings.fails(median.get().score()) || deviation(first) >= settings.unsureAt());
    if (!doubted && !committeeRequired) {
      return median;
    }
    List<Opinion> alone = round(List.of());
    List<Opinion> together = alone.isEmpty() ? alone : round(alone);
    return summary(together, Track::mean).or(() -> summary(alone, Track::mean)).or(() -> median);
  }

  /** Only models correct in this way: a model that wrote for a tool or an agent would invent. */
  Optional<Submission> takeOver(Input input, Opinion why) {
    if (!(input instanceof Input.Chat chat)
        || !seats.stream().allMatch(seat -> seat.worker instanceof Worker.Model)) {
      return Optional.empty();
    }
    ChatRequest request = ReviewPrompts.correction(chat, draft.output(), why);
    List<Submission> corrections = new ArrayList<>();
    seats.forEach(seat -> spending.rewrite(seat, request, draft).ifPresent(corrections::add));
    Optional<Submission> merged =
        corrections.size() < 2
            ? Optional.empty()
            : spending.rewrite(
                seats.get(0),
                ReviewPrompts.merge(chat, corrections.get(0).output(), corrections.get(1).output()),
                draft);
    return merged.or(() -> corrections.stream().findFirst());
  }

  /** The same neighbours, to judge a correction. Its writer does not score it first. */
  Panel reviewing(Submission correction) {
    List<Peer> order =
        seats.stream().sorted(Comparator.comparing(correction.peer()::equals)).toList();
    return new Panel(order, correction, spending, settings);
  }

  @Override
  public String toString() {
    return seats.stream().distinct().map(Peer::toString).collect(Collectors.joining(" and "));
  }

  private List<Opinion> repeatedReview() {
    List<Opinion> opinions = new ArrayList<>();
    for (Peer reviewer : new LinkedHashSet<>(seats)) {
      for (int review = 0; review < settings.reviews(); review++) {
        spending.review(reviewer, draft, List.of()).ifPresent(opinions::add);
        if (settings.adaptive() && opinions.size() == 1 && isClear(opinions.get(0))) {
          return opinions;
        }
      }
      if (!opinions.isEmpty()) {
        break;
      }
    }
    return opinions;
  }

  /** A failing score needs no repeat, since the committee checks it. */
  private boolean isClear(Opinion opinion) {
    return opinion.score() >= SURE || settings.fails(opinion.score());
  }

  private List<Opinion> round(List<Opinion> earlier) {
    List<Opinion> opinions = new ArrayList<>();
    seats.forEach(seat -> spending.review(seat, draft, earlier).ifPresent(opinions::add));
    return opinions;
  }

  private static Optional<Opinion> summary(
      List<Opinion> opinions, ToDoubleFunction<List<Double>> ofSorted) {
    List<Double> scores = opinions.stream().map(Opinion::score).sorted().toList();
    return opinions.stream()
        .min(Comparator.comparingDouble(Opinion::score))
        .map(lowest -> new Opinion(ofSorted.applyAsDouble(scores), lowest.reason()));
  }

  /** The sample standard deviation, and 0 for a single score. */
  private static double deviation(List<Opinion> opinions) {
    double mean = Track.mean(opinions.stream().map(Opinion::score).toList());
    double squares =
        opinions.stream().mapToDouble(opinion -> Math.pow(opinion.score() - mean, 2)).sum();
    return Math.sqrt(squares / Math.max(1, opinions.size() - 1));
  }
}
