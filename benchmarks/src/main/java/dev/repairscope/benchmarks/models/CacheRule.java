package dev.repairscope.benchmarks.models;

import dev.repairscope.benchmarks.BadInputException;
import java.util.Arrays;
import java.util.Locale;

/** How a provider's prompt cache works, by the providers' own documentation. */
public enum CacheRule {
  /** GPT-5.6 and later. Anthropic's models with the same least length work alike. */
  OPENAI(1024, 0),
  /** Models before GPT-5.6. */
  OPENAI_OLDER(1024, 128),
  /** The shortest least length among Anthropic's models. */
  ANTHROPIC(512, 0),
  /** The longest. */
  ANTHROPIC_4096(4096, 0),
  /** Any shared start is cached and nothing is charged for it, as on a server of your own. */
  IDEAL(0, 1),
  NONE(Long.MAX_VALUE, 1);

  private final long leastLength;

  /** The steps in which any shared start is cached, or 0 if that is done only at breakpoints. */
  private final int step;

  CacheRule(long leastLength, int step) {
    this.leastLength = leastLength;
    this.step = step;
  }

  public static CacheRule named(String name) {
    return Arrays.stream(values())
        .filter(rule -> rule.toString().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--cache: there is no rule '"
                        + name
                        + "'. Choose from "
                        + Arrays.toString(values())
                        + "."));
  }

  /**
   * Returns how many tokens of a request are read from the cache.
   *
   * @param shared the tokens of the start that it shares with an earlier request
   * @param toBreakpoint the part of those that ends at a breakpoint of that request
   */
  long cached(long shared, long toBreakpoint) {
    long usable = step == 0 ? toBreakpoint : shared - shared % step;
    return usable < leastLength ? 0 : usable;
  }

  /** Returns how many tokens of a request are billed as written. Only breakpoints cost anything. */
  long written(long input, long cached) {
    return step == 0 && input >= leastLength ? input - cached : 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
