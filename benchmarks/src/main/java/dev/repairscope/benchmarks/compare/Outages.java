package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.simulated.Dice;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.function.Supplier;

/**
 * Faults on the way between a tool and the game. Half are refused connections, a quarter are
 * timeouts that lose the request, and a quarter are timeouts that lose the reply to a command that
 * has run. The two timeouts look the same.
 */
record Outages(double rate, Dice dice) {
  static final Outages NONE = new Outages(0, new Dice(0));

  static void requireRate(String option, double rate) {
    if (!(rate >= 0 && rate <= 1)) {
      throw new BadInputException(
          option + ": " + rate + " is out of range. Give a share from 0 to 1.");
    }
  }

  /** Runs a command, or fails. The nth sending of a command in a game fares alike in all arms. */
  String carry(String game, String command, int sending, Supplier<String> run) {
    double roll = dice.about("outage", game, command, sending).roll();
    if (roll >= rate) {
      return run.get();
    }
    if (roll < rate / 2) {
      throw new UncheckedIOException(new ConnectException("Connection refused"));
    }
    if (roll < rate * 3 / 4) {
      String unusedLostReply = run.get();
    }
    throw new UncheckedIOException(new SocketTimeoutException("Read timed out"));
  }
}
