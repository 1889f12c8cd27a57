package dev.repairscope.internal.policy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a policy says about the two questions of a write: is this the same effect, and did it
 * happen?
 *
 * @param key names or dotted paths; empty if the tool has no key
 */
public record WritePolicy(
    List<String> key, OncePer oncePer, boolean atomic, @Nullable Verify verify) {
  /** Within what a key names one effect. */
  public enum OncePer {
    RUN,
    CONVERSATION,
    APPLICATION
  }

  public boolean hasKey() {
    return !key.isEmpty();
  }

  static WritePolicy of(Section tool) {
    return new WritePolicy(
        tool.list(PolicyKeys.KEY),
        tool.get(PolicyKeys.ONCE_PER),
        tool.get(PolicyKeys.ATOMIC),
        tool.find(PolicyKeys.VERIFY).map(Verify::of).orElse(null));
  }
}
