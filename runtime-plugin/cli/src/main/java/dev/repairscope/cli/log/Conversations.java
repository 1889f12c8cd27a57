package dev.repairscope.cli.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Joins the requests of each conversation into one run. A request continues the conversation whose
 * latest request it repeats, or whose response it names. Conversations may be interleaved.
 *
 * <p>No log says that a conversation is over, so each waits until memory is needed or the last file
 * ends.
 */
final class Conversations {
  private static final long MOST_WEIGHT = 12_000_000;
  private static final int MOST_CLOSED = 20_000;
  private static final int MOST_COMPARED = 200;

  private final Consumer<RecordedRun> runs;
  private final Consumer<String> problems;
  private final Set<GrowingConversation> open = new LinkedHashSet<>();
  private final Set<GrowingConversation> closed = new LinkedHashSet<>();
  private final Map<Long, Deque<GrowingConversation>> byEnding = new HashMap<>();
  private final Map<String, GrowingConversation> byResponse = new HashMap<>();
  private long weight;

  private record Continued(GrowingConversation conversation, int repeated) {}

  Conversations(Consumer<RecordedRun> runs, Consumer<String> problems) {
    this.runs = runs;
    this.problems = problems;
  }

  GrowingConversation add(LoggedRequest request) {
    int[] fingerprints = request.messages().stream().mapToInt(Message::fingerprint).toArray();
    Continued found =
        continued(request, fingerprints)
            .orElseGet(() -> new Continued(new GrowingConversation(), 0));
    GrowingConversation conversation = found.conversation();
    if (open.remove(conversation) || closed.remove(conversation)) {
      forget(conversation);
    }
    weight -= conversation.weight();
    conversation.add(request, fingerprints, found.repeated());
    weight += conversation.weight();
    open.add(conversation);
    if (!request.isWholeConversation()) {
      byEnding
          .computeIfAbsent(conversation.ending(), key -> new ArrayDeque<>(1))
          .push(conversation);
    }
    closeDownTo(MOST_WEIGHT);
    return conversation;
  }

  void answer(GrowingConversation conversation, LoggedResponse response) {
    if (open.contains(conversation)) {
      weight -= conversation.weight();
      byResponse.remove(conversation.responseId(), conversation);
      conversation.answer(response);
      weight += conversation.weight();
      byResponse.put(response.id(), conversation);
    }
  }

  void closeAll() {
    closeDownTo(-1);
  }

  private Optional<Continued> continued(LoggedRequest request, int[] fingerprints) {
    if (!request.previousResponse().isEmpty()) {
      return Optional.ofNullable(byResponse.get(request.previousResponse()))
          .map(c -> new Continued(c, 0));
    }
    if (request.isWholeConversation()) {
      return Optional.empty();
    }
    for (int end = fingerprints.length - 1; end > 0; end--) {
      Message next = request.messages().get(end);
      List<GrowingConversation> fitting = endingAt(fingerprints, end);
      if (!fitting.isEmpty()) {
        return Optional.of(
            new Continued(
                fitting.stream()
                    .filter(c -> c.wasAnsweredWith(next))
                    .findFirst()
                    .orElse(fitting.get(0)),
                end));
      }
    }
    return endingAt(fingerprints, fingerprints.length).stream()
        .filter(GrowingConversation::mayBeSentAgain)
        .findFirst()
        .map(retried -> new Continued(retried, fingerprints.length));
  }

  private List<GrowingConversation> endingAt(int[] fingerprints, int end) {
    Deque<GrowingConversation> candidates =
        byEnding.get(GrowingConversation.ending(fingerprints, end));
    return candidates == null
        ? List.of()
        : candidates.stream()
            .limit(MOST_COMPARED)
            .filter(c -> c.endsWith(fingerprints, end))
            .toList();
  }

  private void closeDownTo(long most) {
    while (weight > most && !open.isEmpty()) {
      GrowingConversation oldest = removeOldest(open);
      weight -= oldest.weight();
      LoggedRequest whole = oldest.close();
      closed.add(oldest);
      if (closed.size() > MOST_CLOSED) {
        forget(removeOldest(closed));
      }
      if (!whole.messages().isEmpty()) {
        finish(whole);
      }
    }
  }

  private void finish(LoggedRequest whole) {
    try {
      runs.accept(ChatLog.run(whole, RecordedRun.LogFormat.CHAT_LOG));
    } catch (BadRecord e) {
      problems.accept(whole.place() + ": " + e.getMessage());
    }
  }

  private static GrowingConversation removeOldest(Set<GrowingConversation> conversations) {
    GrowingConversation oldest = conversations.iterator().next();
    conversations.remove(oldest);
    return oldest;
  }

  private void forget(GrowingConversation conversation) {
    byResponse.remove(conversation.responseId(), conversation);
    byEnding.computeIfPresent(
        conversation.ending(),
        (key, same) -> {
          same.removeLastOccurrence(conversation);
          return same.isEmpty() ? null : same;
        });
  }
}
