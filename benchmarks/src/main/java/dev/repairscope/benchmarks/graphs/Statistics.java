package dev.repairscope.benchmarks.graphs;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.stat.correlation.SpearmansCorrelation;
import org.hipparchus.stat.descriptive.rank.Percentile;
import org.hipparchus.stat.ranking.NaturalRanking;

/** Rank statistics. Each is NaN where the data cannot give it. */
public final class Statistics {
  private Statistics() {}

  public static <T> double median(List<T> items, ToDoubleFunction<T> value) {
    return percentile(items.stream().mapToDouble(value).toArray(), 50);
  }

  public static <T> double mean(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).average().orElse(Double.NaN);
  }

  public static double percentile(double[] values, double percent) {
    return new Percentile(percent).evaluate(values);
  }

  /** Spearman's rank correlation. */
  public static <T> double correlation(
      List<T> items, ToDoubleFunction<T> first, ToDoubleFunction<T> second) {
    if (items.size() < 3) {
      return Double.NaN;
    }
    return new SpearmansCorrelation()
        .correlation(
            items.stream().mapToDouble(first).toArray(),
            items.stream().mapToDouble(second).toArray());
  }

  /** The chance that a positive item scores above a negative one, with ties counting half. */
  public static <T> double auc(List<T> items, ToDoubleFunction<T> score, Predicate<T> positive) {
    double positives = (double) items.stream().filter(positive).count();
    if (positives == 0 || positives == items.size()) {
      return Double.NaN;
    }
    double[] ranks = new NaturalRanking().rank(items.stream().mapToDouble(score).toArray());
    double sum =
        IntStream.range(0, ranks.length)
            .filter(i -> positive.test(items.get(i)))
            .mapToDouble(i -> ranks[i])
            .sum();
    return (sum - positives * (positives + 1) / 2) / (positives * (items.size() - positives));
  }

  /** The same over the pairs of items that are in one group. */
  public static <T> double aucWithin(
      List<T> items, Function<T, Double> group, ToDoubleFunction<T> score, Predicate<T> positive) {
    double wins = 0;
    double pairs = 0;
    for (List<T> its : items.stream().collect(Collectors.groupingBy(group)).values()) {
      long positives = its.stream().filter(positive).count();
      long itsPairs = positives * (its.size() - positives);
      wins += itsPairs == 0 ? 0 : itsPairs * auc(its, score, positive);
      pairs += itsPairs;
    }
    return wins / pairs;
  }
}
