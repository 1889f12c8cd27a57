package dev.repairscope.benchmarks.simulated;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** How far a game has got, as far as the finished steps in a workflow's prompt show it. */
final class Progress {
  private static final Pattern LINE =
      Pattern.compile("(?m)^- (?:\\d+\\. \\{.*\\} ran as )?(\\w+) (\\{[^}]*\\}) -> (.*)$");

  private final Map<String, List<String>> contents = new LinkedHashMap<>();
  private final Set<String> closed = new HashSet<>();
  private final Set<Call> unanswered = new HashSet<>();
  private final Set<String> writesMade = new HashSet<>();
  private String place = "";
  private String held = "";
  private String treated = "";
  private boolean over;

  Progress(String prompt) {
    LINE.matcher(prompt)
        .results()
        .forEach(
            line ->
                learn(Call.of(line.group(1), WorkflowPrompt.json(line.group(2))), line.group(3)));
  }

  String place() {
    return place;
  }

  String held() {
    return held;
  }

  /** The object that has been cleaned, heated or cooled, or may have been. */
  String treated() {
    return treated;
  }

  boolean isOver() {
    return over;
  }

  boolean isClosed(String receptacle) {
    return closed.contains(receptacle);
  }

  /** Whether this write ran or may have, so that no plan may have it again. */
  boolean hasMade(String tool) {
    return writesMade.contains(tool);
  }

  boolean hasSeenInside(String receptacle) {
    return contents.containsKey(receptacle);
  }

  boolean hasSeen(String type, String receptacle) {
    return contents.getOrDefault(receptacle, List.of()).stream()
        .anyMatch(name -> Call.typeOf(name).equals(type));
  }

  private void learn(Call call, String result) {
    over |= result.contains("task is complete") || result.contains("out of steps");
    boolean isWrite = call.treats() || call.is("use");
    boolean refused = result.contains("Nothing happens");
    if (result.startsWith("outcome unknown")) {
      unanswered.add(call);
      if (isWrite) {
        apply(call);
      }
    } else if (refused ? unanswered.remove(call) || call.is("goTo") : result.startsWith("\"")) {
      // A refusal after a lost reply means that the first attempt worked.
      unanswered.remove(call);
      apply(call);
      see(call.is("examine") ? call.object() : call.receptacle(), result);
    }
  }

  private void apply(Call call) {
    if (call.is("goTo")) {
      place = call.receptacle();
    } else if (call.is("open")) {
      closed.remove(call.receptacle());
    } else if (call.is("take")) {
      held = call.object();
      contents.getOrDefault(call.receptacle(), new ArrayList<>()).remove(held);
    } else if (call.is("put")) {
      held = "";
      contents.computeIfAbsent(call.receptacle(), unused -> new ArrayList<>()).add(call.object());
    } else if (call.treats() || call.is("use")) {
      writesMade.add(call.tool());
      treated = call.treats() ? call.object() : treated;
    }
  }

  private void see(String receptacle, String result) {
    if (result.contains("is closed")) {
      closed.add(receptacle);
    } else if (result.contains("you see")) {
      contents.put(
          receptacle,
          new ArrayList<>(ObservedCall.namesIn(result.substring(result.indexOf("you see")))));
    }
  }
}
