package dev.repairscope.internal.permit;

import dev.repairscope.internal.call.Call;
import java.util.List;

/**
 * A resource that a call writes.
 *
 * @param contents whether the call may also change what lies inside, as moving a folder does
 */
public record Touch(Resource resource, boolean contents) {
  /** What a call writes if it runs. */
  public static List<Touch> of(Call call) {
    if (call.tool().reads() || !call.fits()) {
      return List.of();
    }
    boolean contents =
        !Resources.makesFolders(call.tool()) && !call.tool().policy().looksLikeRead();
    return Resources.namedBy(call).stream()
        .map(name -> new Touch(Resource.of(name), contents))
        .toList();
  }
}
