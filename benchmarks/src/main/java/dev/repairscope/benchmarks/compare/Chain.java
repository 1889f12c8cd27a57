package dev.repairscope.benchmarks.compare;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.benchmarks.alfworld.Game;
import java.util.List;

/** The games of one run, one after another. Its tool is offered only if there are several. */
final class Chain {
  private final List<Episode> episodes;
  private final int maxSteps;
  private int current;

  Chain(List<Game> games, Outages outages, int maxSteps) {
    this.maxSteps = maxSteps;
    episodes = games.stream().map(game -> new Episode(game, outages, maxSteps)).toList();
  }

  int length() {
    return episodes.size();
  }

  /** The game in play; after the last task, still the last game. */
  Episode current() {
    return episodes.get(current);
  }

  String send(String command) {
    return current().send(command);
  }

  @Tool("Leave this task, finished or not, and start the next in a new room")
  String nextTask() {
    if (current == episodes.size() - 1) {
      return "There are no more tasks.";
    }
    current++;
    return current().introduction();
  }

  /** Of each game. */
  int maxSteps() {
    return maxSteps;
  }

  List<GameTrace> traces() {
    return episodes.stream().map(Episode::trace).toList();
  }

  Play tally() {
    return episodes.stream().map(Episode::tally).reduce(Play.NONE, Play::plus);
  }
}
