package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a list of messages one that providers accept, whatever a window, a crash or an overlapping
 * turn has done to it. Each method returns the same list if it has nothing to mend.
 */
final class ValidHistory {
  private static final String NO_REPLY = "(no reply)";
  private static final UserMessage EVICTED = UserMessage.from("(earlier messages are left out)");

  private ValidHistory() {}

  /** Has each call followed by one result. A result without a call is dropped. */
  static List<ChatMessage> paired(List<ChatMessage> messages) {
    if (isPaired(messages)) {
      return messages;
    }
    List<Block> blocks = new ArrayList<>();
    for (ChatMessage message : messages) {
      if (message instanceof ToolExecutionResultMessage result) {
        int index = blocks.size() - 1;
        while (index >= 0 && !blocks.get(index).takes(result)) {
          index--;
        }
      } else {
        blocks.add(new Block(message));
      }
    }
    List<ChatMessage> paired = blocks.stream().flatMap(Block::messages).toList();
    return paired.equals(messages) ? messages : paired;
  }

  /**
   * Has the list end with the round that the model is to go on from. A window may have evicted
   * that, and the model would then make its calls again.
   *
   * @param round a reply and its results; empty before the first
   */
  static List<ChatMessage> endingWith(List<ChatMessage> messages, List<ChatMessage> round) {
    int start = messages.size() - round.size();
    if (round.isEmpty() || (start >= 0 && isSameReply(messages.get(start), round.get(0)))) {
      return messages;
    }
    int end = messages.size() - 1;
    while (end >= 0 && !isSameReply(messages.get(end), round.get(0))) {
      end--;
    }
    // What follows the reply in a shared memory belongs to an overlapping turn.
    List<ChatMessage> ended =
        new ArrayList<>(paired(end < 0 ? messages : messages.subList(0, end)));
    ended.addAll(round);
    return ended;
  }

  /** Puts the user's question back, after the instructions, if a window has evicted it. */
  static List<ChatMessage> asking(List<ChatMessage> messages, UserMessage question) {
    for (int index = messages.size() - 1; index >= 0; index--) {
      if (messages.get(index) instanceof UserMessage user
          && user.contents().equals(question.contents())) {
        return messages;
      }
    }
    return openedBy(question, messages);
  }

  /**
   * Puts a user's turn before a reply that a window has left first, where that would be refused.
   */
  static List<ChatMessage> opened(List<ChatMessage> messages, Providers providers) {
    int first = afterInstructions(messages);
    return first < messages.size()
            && messages.get(first) instanceof AiMessage reply
            && providers.refuseAsFirst(reply)
        ? openedBy(EVICTED, messages)
        : messages;
  }

  /** Gives each call of a paired list an id of its own, and each empty reply a text. */
  static List<ChatMessage> wellFormed(List<ChatMessage> paired, Providers providers) {
    List<ChatMessage> messages = paired;
    Set<String> ids = new HashSet<>();
    int index = -1;
    for (ChatMessage message : paired) {
      index++;
      if (!(message instanceof AiMessage reply)) {
        continue;
      }
      List<ToolExecutionRequest> calls = reply.toolExecutionRequests();
      if (isEmpty(reply)) {
        messages = with(messages, paired, index, reply.toBuilder().text(NO_REPLY).build());
      }
      for (int position = 0; position < calls.size(); position++) {
        ToolExecutionRequest call = calls.get(position);
        if (History.hasId(call) ? !ids.add(call.id()) : providers.needIds()) {
          String id = newId(call, ids);
          calls = new ArrayList<>(calls);
          calls.set(position, call.toBuilder().id(id).build());
          ToolExecutionResultMessage result =
              (ToolExecutionResultMessage) paired.get(index + 1 + position);
          messages =
              with(messages, paired, index, reply.toBuilder().toolExecutionRequests(calls).build());
          messages.set(index + 1 + position, History.copy(result).id(id).build());
        }
      }
    }
    return messages;
  }

  private static List<ChatMessage> openedBy(UserMessage user, List<ChatMessage> messages) {
    List<ChatMessage> opened = new ArrayList<>(messages);
    opened.add(afterInstructions(messages), user);
    return opened;
  }

  private static int afterInstructions(List<ChatMessage> messages) {
    int index = 0;
    while (index < messages.size() && messages.get(index) instanceof SystemMessage) {
      index++;
    }
    return index;
  }

  private static boolean isPaired(List<ChatMessage> messages) {
    Iterator<ChatMessage> rest = messages.iterator();
    while (rest.hasNext()) {
      ChatMessage message = rest.next();
      if (message instanceof ToolExecutionResultMessage) {
        return false;
      }
      for (ToolExecutionRequest call : callsOf(message)) {
        if (!(rest.hasNext()
            && rest.next() instanceof ToolExecutionResultMessage result
            && Objects.equals(result.id(), call.id()))) {
          return false;
        }
      }
    }
    return true;
  }

  /** A reply may hold nothing but an image, which is among its attributes. */
  private static boolean isEmpty(AiMessage reply) {
    return !reply.hasToolExecutionRequests()
        && (reply.text() == null || reply.text().isBlank())
        && reply.attributes().keySet().stream().noneMatch(key -> key.contains("image"));
  }

  /** A memory may shorten arguments, so they are compared only where there is no id. */
  private static boolean isSameReply(ChatMessage stored, ChatMessage reply) {
    List<ToolExecutionRequest> theirs = callsOf(stored);
    List<ToolExecutionRequest> ours = callsOf(reply);
    boolean same = theirs.size() == ours.size();
    for (int index = 0; same && index < ours.size(); index++) {
      ToolExecutionRequest call = ours.get(index);
      same =
          History.hasId(call)
              ? call.id().equals(theirs.get(index).id())
                  && call.name().equals(theirs.get(index).name())
              : call.equals(theirs.get(index));
    }
    return same;
  }

  /**
   * Nine letters and digits suit every provider. The same history gives the same ids, for its
   * cache.
   */
  private static String newId(ToolExecutionRequest call, Set<String> taken) {
    int number = Objects.hash(call.name(), call.arguments());
    String id;
    do {
      id = "c" + HexFormat.of().toHexDigits(number++);
    } while (!taken.add(id));
    return id;
  }

  @SuppressWarnings("ReferenceEquality") // The original is copied at the first change.
  private static List<ChatMessage> with(
      List<ChatMessage> messages, List<ChatMessage> original, int index, ChatMessage message) {
    List<ChatMessage> changed = messages == original ? new ArrayList<>(original) : messages;
    changed.set(index, message);
    return changed;
  }

  private static List<ToolExecutionRequest> callsOf(ChatMessage message) {
    return message instanceof AiMessage reply ? reply.toolExecutionRequests() : List.of();
  }

  /** A message that is no result, and the results of its calls. */
  private static final class Block {
    private final ChatMessage message;
    private final List<ToolExecutionRequest> calls;
    private final @Nullable ToolExecutionResultMessage[] results;

    Block(ChatMessage message) {
      this.message = message;
      this.calls = callsOf(message);
      this.results = new ToolExecutionResultMessage[calls.size()];
    }

    /** A result that comes late takes the place of our word that the run had stopped. */
    boolean takes(ToolExecutionResultMessage result) {
      OptionalInt open = slots(result).filter(index -> results[index] == null).findFirst();
      OptionalInt slot =
          open.isPresent() || History.saysRunStopped(result)
              ? open
              : slots(result)
                  .filter(index -> History.saysRunStopped(Objects.requireNonNull(results[index])))
                  .findFirst();
      slot.ifPresent(index -> results[index] = result);
      return slots(result).findAny().isPresent();
    }

    private IntStream slots(ToolExecutionResultMessage result) {
      return IntStream.range(0, calls.size())
          .filter(index -> Objects.equals(calls.get(index).id(), result.id()));
    }

    Stream<ChatMessage> messages() {
      ChatMessage first = message;
      if (message instanceof AiMessage reply && Arrays.asList(results).contains(null)) {
        first =
            reply.toBuilder()
                .toolExecutionRequests(calls.stream().map(History::wellFormed).toList())
                .build();
      }
      return Stream.concat(
          Stream.of(first),
          IntStream.range(0, calls.size())
              .mapToObj(
                  index ->
                      Objects.requireNonNullElseGet(
                          results[index], () -> History.unanswered(calls.get(index), List.of()))));
    }
  }
}
