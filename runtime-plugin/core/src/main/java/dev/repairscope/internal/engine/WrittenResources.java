package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Touch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The resources that a run has written, is writing or may have written. Unlike the tree it forgets
 * nothing. Thread-safe.
 */
final class WrittenResources {
  private final Map<Touch, Integer> attempts = new HashMap<>();
  private volatile Conversation conversation = Conversation.of("");

  /** Notes the conversation of the outermost agent, whose earlier writes bind nested agents too. */
  void belongsTo(Conversation outermost) {
    conversation = outermost;
  }

  Conversation conversation() {
    return conversation;
  }

  void begin(Call call) {
    count(call, 1);
  }

  /** Takes back an attempt that is known to have done nothing. */
  void ruleOut(Call call) {
    count(call, -1);
  }

  synchronized List<Touch> all() {
    return List.copyOf(attempts.keySet());
  }

  private synchronized void count(Call call, int change) {
    Touch.of(call)
        .forEach(
            touch ->
                attempts.merge(touch, change, (sum, more) -> sum + more == 0 ? null : sum + more));
  }
}
