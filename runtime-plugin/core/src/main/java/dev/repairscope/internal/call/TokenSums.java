package dev.repairscope.internal.call;

import dev.repairscope.Tokens;

/** Adds up tokens. */
public final class TokenSums {
  public static final Tokens NONE = new Tokens(0, 0);

  private TokenSums() {}

  public static Tokens of(Tokens one, Tokens other) {
    return new Tokens(
        one.input() + other.input(), one.output() + other.output(), one.cached() + other.cached());
  }
}
