package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.benchmarks.repairs.ConversationLogs.Chat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A failure in a long run: the turns of unrelated conversations lie at random between its own. */
final class MixedHistory {
  private MixedHistory() {}

  /**
   * Every conversation keeps the order of its turns. One that holds a needed value is not
   * unrelated.
   */
  static LoggedFailure of(LoggedFailure failure, NeededValues needed, List<Chat> chats, int count) {
    Random random = new Random(failure.id().hashCode());
    List<Chat> all = new ArrayList<>(chats);
    Collections.shuffle(all, random);
    List<Iterator<List<ChatMessage>>> slots = new ArrayList<>();
    Stream.concat(
            Stream.of(turnsOf(failure.earlierTurns())),
            all.stream()
                .filter(
                    chat ->
                        !chat.task().equals(failure.task())
                            && needed.values().stream().noneMatch(chat.words()::contains))
                .limit(count)
                .map(Chat::turns))
        .forEach(turns -> slots.addAll(Collections.nCopies(turns.size(), turns.iterator())));
    Collections.shuffle(slots, random);
    return failure.after(slots.stream().flatMap(turns -> turns.next().stream()).toList());
  }

  private static List<List<ChatMessage>> turnsOf(List<ChatMessage> messages) {
    List<List<ChatMessage>> turns = new ArrayList<>();
    for (ChatMessage message : messages) {
      if (message instanceof UserMessage) {
        turns.add(new ArrayList<>());
      }
      turns.get(turns.size() - 1).add(message);
    }
    return turns;
  }
}
