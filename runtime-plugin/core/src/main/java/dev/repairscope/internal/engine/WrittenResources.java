package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Touch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The resources that a run has written, is writing or may have written. Unlike the tree it forgets
 * nothing. A healthy run never asks, so they are worked out late. Thread-safe.
 */
final class WrittenResources {
  /** Past this they are worked out anyway, so that parsed arguments can be let go. */
  private static final int MAX_UNCOUNTED_CHARACTERS = 1_000_000;

  private final Map<Touch, Integer> attempts = new HashMap<>();
  private final List<Call> uncounted = new ArrayList<>();
  private long uncountedCharacters;
  private volatile Conversation conversation = Conversation.of("");

  /** Notes the conversation of the outermost agent, whose earlier writes bind nested agents too. */
  void belongsTo(Conversation outermost) {
    conversation = outermost;
  }

  Conversation conversation() {
    return conversation;
  }

  synchronized void begin(Call call) {
    if (call.tool().reads()) {
      return;
    }
    uncounted.add(call);
    uncountedCharacters += call.reading().text().length();
    if (uncountedCharacters > MAX_UNCOUNTED_CHARACTERS) {
      catchUp();
    }
  }

  /** Takes back an attempt that is known to have done nothing. */
  synchronized void ruleOut(Call call) {
    catchUp();
    count(call, -1);
  }

  synchronized List<Touch> all() {
    catchUp();
    return List.copyOf(attempts.keySet());
  }

  private void catchUp() {
    uncounted.forEach(call -> count(call, 1));
    uncounted.clear();
    uncountedCharacters = 0;
  }

  private void count(Call call, int change) {
    Touch.of(call)
        .forEach(
            touch ->
                attempts.merge(touch, change, (sum, more) -> sum + more == 0 ? null : sum + more));
  }
}
