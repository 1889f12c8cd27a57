package dev.repairscope.benchmarks.compare;

import dev.langchain4j.agent.tool.Tool;
import java.util.function.UnaryOperator;

/** The agent's typed tools. Each sends one command to the game and returns the game's own words. */
public final class Household {
  private final Chain chain;
  private final UnaryOperator<String> game;

  /** Tools whose commands go through {@code game}, which ends at the chain's current episode. */
  Household(Chain chain, UnaryOperator<String> game) {
    this.chain = chain;
    this.game = game;
  }

  Household(Chain chain) {
    this(chain, chain::send);
  }

  @Tool("Walk to a receptacle and see it")
  String goTo(String receptacle) {
    return game.apply("go to " + receptacle);
  }

  @Tool("Open the receptacle you are at")
  String open(String receptacle) {
    return game.apply("open " + receptacle);
  }

  @Tool("Close the receptacle you are at")
  String close(String receptacle) {
    return game.apply("close " + receptacle);
  }

  @Tool("Take an object from the receptacle you are at, with empty hands")
  String take(String object, String receptacle) {
    return game.apply("take " + object + " from " + receptacle);
  }

  @Tool("Put the object you hold in or on the receptacle you are at")
  String put(String object, String receptacle) {
    return game.apply(chain.current().game().grammar().put(object, receptacle));
  }

  @Tool("Clean the object you hold with the sinkbasin you are at")
  String clean(String object, String receptacle) {
    return game.apply("clean " + object + " with " + receptacle);
  }

  @Tool("Heat the object you hold with the microwave you are at")
  String heat(String object, String receptacle) {
    return game.apply("heat " + object + " with " + receptacle);
  }

  @Tool("Cool the object you hold with the fridge you are at")
  String cool(String object, String receptacle) {
    return game.apply("cool " + object + " with " + receptacle);
  }

  @Tool("Switch on a lamp where you are")
  String use(String object) {
    return game.apply("use " + object);
  }

  @Tool("Look closely at the object you hold or a receptacle where you are")
  String examine(String object) {
    return game.apply("examine " + object);
  }

  @Tool("See what you hold")
  String inventory() {
    return game.apply("inventory");
  }
}
