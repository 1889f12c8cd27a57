package dev.repairscope.internal.permit;

import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import java.util.List;
import java.util.Set;

/**
 * A resource that a call writes.
 *
 * @param contents whether the call may also change what lies inside, as moving a folder does
 */
public record Touch(Resource resource, boolean contents) {
  /** What a call writes if it runs. */
  public static List<Touch> of(Call call) {
    return call.tool().reads() || !call.fits()
        ? List.of()
        : of(call.tool(), Resources.namedBy(call));
  }

  /** What a call of an earlier turn may have written. Its schema may have changed since. */
  public static List<Touch> of(Tool tool, String arguments) {
    return tool.reads()
        ? List.of()
        : of(
            tool,
            ArgumentJson.parse(arguments)
                .map(given -> Resources.namedBy(tool, given))
                .orElse(Set.of()));
  }

  private static List<Touch> of(Tool tool, Set<String> names) {
    return names.stream()
        .map(
            name ->
                new Touch(
                    Resource.of(name),
                    !Resources.makesFolders(tool) && !tool.policy().looksLikeRead()))
        .toList();
  }
}
