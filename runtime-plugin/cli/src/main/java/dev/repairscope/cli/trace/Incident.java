package dev.repairscope.cli.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.Leaves;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of an agent that failed or was normalized, and what became of it.
 *
 * @param form the error without its values, by which like failures are summed
 * @param tier the tier that was used; empty if none
 * @param decisions RepairScope's steps, in order
 * @param agentTokens what the agent spent until it called the tool again, if it had to
 * @param region the nodes that the repair model was shown; empty if it was shown none
 */
record Incident(
    int node,
    String tool,
    String kind,
    String error,
    String form,
    Resolution ending,
    String tier,
    String reason,
    List<ArgumentChange> changes,
    List<String> decisions,
    long repairTokens,
    long agentTokens,
    List<Integer> region) {

  enum Resolution {
    NORMALIZED("normalized"),
    REPAIRED("repaired"),
    RECOVERED("the agent recovered"),
    UNRESOLVED("not resolved");

    final String label;

    Resolution(String label) {
      this.label = label;
    }
  }

  /** One value of the arguments, as JSON; empty on the side where it is absent. */
  record ArgumentChange(String path, String before, String after) {
    static List<ArgumentChange> between(String before, String after) {
      Map<String, JsonNode> old = Leaves.of(before);
      Map<String, JsonNode> now = Leaves.of(after);
      if (old.containsKey("") || now.containsKey("")) {
        return before.equals(after)
            ? List.of()
            : List.of(new ArgumentChange("arguments", before, after));
      }
      return Stream.concat(old.keySet().stream(), now.keySet().stream())
          .distinct()
          .filter(path -> !meaning(old.get(path)).equals(meaning(now.get(path))))
          .map(path -> new ArgumentChange(path, text(old.get(path)), text(now.get(path))))
          .toList();
    }

    private static String meaning(@Nullable JsonNode value) {
      return value == null ? "" : ArgumentJson.canonical(value);
    }

    private static String text(@Nullable JsonNode value) {
      return value == null ? "" : ArgumentJson.write(value);
    }
  }

  boolean isFailure() {
    return ending != Resolution.NORMALIZED;
  }

  long cost() {
    return repairTokens + agentTokens;
  }
}
