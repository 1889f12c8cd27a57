package dev.repairscope.benchmarks.models;

import dev.repairscope.Tokens;
import dev.repairscope.internal.policy.Prices;
import java.util.List;

/**
 * The tokens of model calls, by how they are billed.
 *
 * @param fresh input that the provider had to read
 * @param written the part of {@code fresh} that was billed as written to the provider's cache
 * @param cached input that the provider's cache held
 * @param reasoning the part of {@code output} that was reasoning, where the provider says
 * @param estimatedCalls calls for which the provider gave no counts
 */
public record Spend(
    long fresh, long written, long cached, long output, long reasoning, long estimatedCalls) {
  public static final Spend NONE = new Spend(0, 0, 0, 0, 0, 0);

  public long input() {
    return fresh + cached;
  }

  public long total() {
    return input() + output;
  }

  public double cost(Prices prices) {
    return prices.of(new Tokens(input(), output, cached), written);
  }

  public Spend plus(Spend other) {
    return new Spend(
        fresh + other.fresh,
        written + other.written,
        cached + other.cached,
        output + other.output,
        reasoning + other.reasoning,
        estimatedCalls + other.estimatedCalls);
  }

  public static Spend sum(List<Spend> calls) {
    return calls.stream().reduce(NONE, Spend::plus);
  }
}
