package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.Message.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A conversation that later requests in the log may continue. */
final class GrowingConversation {
  /** What a message and a character of a parsed schema take in memory, counted in characters. */
  private static final int MESSAGE_WEIGHT = 150;

  private static final int SCHEMA_WEIGHT = 4;
  private static final int KEPT_WHEN_CLOSED = 8;

  private final ArrayList<Message> messages = new ArrayList<>();
  private final Map<String, JsonNode> tools = new LinkedHashMap<>();
  private String id = "";
  private String place = "";
  private String instructions = "";
  private long weight;

  /** The fingerprints of the latest request's messages, or of its last few once it is closed. */
  private int[] latest = {};

  private int latestSize;
  private int latestStart;
  private long promptLength;
  private @Nullable Reply reply;
  private String responseId = "";
  private boolean mayBeSentAgain;
  private boolean answerWasRead;

  /** Equal for lists whose last two messages before {@code end} are the same. */
  static long ending(int[] fingerprints, int end) {
    return ((long) (end > 1 ? fingerprints[end - 2] : 0) << 32) ^ fingerprints[end - 1];
  }

  long ending() {
    return ending(latest, latest.length);
  }

  /**
   * Whether the latest request ends with these messages. A window may have dropped its start; what
   * starts alike and is shorter only repeats itself.
   */
  boolean endsWith(int[] fingerprints, int end) {
    int compared = Math.min(end, latest.length);
    return (end == latestSize || (end < latestSize && fingerprints[0] != latestStart))
        && Arrays.equals(
            fingerprints, end - compared, end, latest, latest.length - compared, latest.length);
  }

  boolean wasAnsweredWith(Message next) {
    return reply != null && reply.fingerprint() == next.fingerprint();
  }

  /** Whether an equal request is a retry of the latest, and not another conversation. */
  boolean mayBeSentAgain() {
    return mayBeSentAgain;
  }

  void markUnanswered() {
    mayBeSentAgain = true;
  }

  String responseId() {
    return responseId;
  }

  long weight() {
    return weight;
  }

  /** Takes the messages of the request from {@code from} on, which are the new ones. */
  void add(LoggedRequest request, int[] fingerprints, int from) {
    if (messages.isEmpty()) {
      id = request.id();
      place = request.place();
    }
    List<Message> added =
        new ArrayList<>(request.messages().subList(from, request.messages().size()));
    if (from > 0 && !added.isEmpty() && added.get(0) instanceof Reply repeated) {
      if (answerWasRead) {
        added.remove(0);
      } else if (reply != null) {
        added.set(0, repeated.withUsage(reply.usage()));
      }
    } else if (reply != null) {
      added.add(0, reply);
    }
    messages.addAll(added);
    weight += added.stream().mapToLong(message -> message.length() + MESSAGE_WEIGHT).sum();
    weight += request.instructions().length() - instructions.length();
    instructions = request.instructions();
    for (JsonNode tool : request.tools()) {
      if (tools.putIfAbsent(tool.path("name").asText(), tool) == null) {
        weight += SCHEMA_WEIGHT * ToolSets.length(List.of(tool));
      }
    }
    promptLength = request.length() + (request.previousResponse().isEmpty() ? 0 : promptLength);
    latest = fingerprints;
    latestSize = fingerprints.length;
    latestStart = fingerprints[0];
    mayBeSentAgain = from > 0;
    answerWasRead = false;
    reply = null;
    responseId = "";
  }

  void answer(LoggedResponse response) {
    Reply written = response.reply();
    reply = new Reply(written.text(), written.calls(), written.usage(), promptLength);
    weight += written.length();
    responseId = response.id();
    mayBeSentAgain = false;
  }

  /** Gives up its messages. If it goes on after all, only what is new makes the next run. */
  LoggedRequest close() {
    if (reply != null) {
      messages.add(reply);
      answerWasRead = reply.calls().isEmpty();
    }
    LoggedRequest whole =
        new LoggedRequest(
            id,
            place,
            instructions,
            List.copyOf(messages),
            List.copyOf(tools.values()),
            "",
            promptLength);
    messages.clear();
    messages.trimToSize();
    tools.clear();
    instructions = "";
    reply = null;
    weight = 0;
    latest =
        Arrays.copyOfRange(latest, Math.max(0, latest.length - KEPT_WHEN_CLOSED), latest.length);
    return whole;
  }
}
