package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A repair of a call with effects may rename a stray key, but not drop it: it could be dryRun. */
final class StrayArguments {
  private StrayArguments() {}

  static void requireKept(Call original, Call repaired) {
    if (repaired.tool().seemsToRead() || original.faults().stream().noneMatch(Fault::isStrayKey)) {
      return;
    }
    List<JsonNode> added =
        Edit.between(original, repaired).stream()
            .filter(edit -> edit.before().isMissingNode())
            .flatMap(edit -> Edit.leaves(edit.after()))
            .collect(Collectors.toCollection(ArrayList::new));
    for (Fault fault : original.faults()) {
      JsonNode sent = original.arguments().at(fault.path());
      if (fault.isStrayKey() && !sent.isNull() && !claimHeir(sent, added)) {
        throw Refusal.forbidden(fault.message() + ", and only the agent may leave it out");
      }
    }
  }

  /** Each new value can stand for one stray key, and only a flag can stand for a flag. */
  private static boolean claimHeir(JsonNode sent, List<JsonNode> added) {
    return added.stream()
        .filter(value -> !sent.isBoolean() || value.equals(sent))
        .findFirst()
        .map(added::remove)
        .orElse(false);
  }
}
