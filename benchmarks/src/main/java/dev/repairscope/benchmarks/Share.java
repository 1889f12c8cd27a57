package dev.repairscope.benchmarks;

/** A share of some trials, with its 95% interval by Wilson's score method. */
public record Share(double value, double low, double high) {
  private static final double Z = 1.96;

  public static Share of(long successes, long trials) {
    double share = (double) successes / trials;
    double pull = Z * Z / trials;
    double middle = (share + pull / 2) / (1 + pull);
    double reach = Z * Math.sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull);
    return new Share(share, Math.max(0, middle - reach), Math.min(1, middle + reach));
  }

  @Override
  public String toString() {
    return Table.format("%.0f%% (%.0f to %.0f)", 100 * value, 100 * low, 100 * high);
  }
}
