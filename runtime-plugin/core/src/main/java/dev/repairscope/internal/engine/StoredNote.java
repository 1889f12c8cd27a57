package dev.repairscope.internal.engine;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads our notes on a result in chat history: where they stand, and which calls a repair ran. */
public final class StoredNote {

  private static final Pattern RAN =
      Pattern.compile("ran ([\\w.-]{1,128}+) (\\{[^\\n]{0,1000}?}) -> ");
  private static final Pattern MEMBER = Pattern.compile("\"[\\w.-]++\":\"[^\"\\\\]*+\"");

  private StoredNote() {}

  /** A stored result, and the notes on either side of it with their line ends. */
  public record Parts(String before, String result, String after) {}

  /** The result as the tool gave it. */
  static String without(String stored) {
    return split(stored).result();
  }

  /** The parts of a result that looks like JSON and has a note. */
  public static Optional<Parts> aroundJson(String stored) {
    if (!stored.startsWith(Answer.NOTE_START) && !stored.endsWith("]")) {
      return Optional.empty();
    }
    Parts parts = split(stored);
    String result = parts.result().stripLeading();
    return parts.result().length() < stored.length()
            && (result.startsWith("{") || result.startsWith("["))
        ? Optional.of(parts)
        : Optional.empty();
  }

  /**
   * A tool can imitate a note, which must not hide ours, so all that follows the first one is read.
   */
  static List<ToolCall> callsIn(String result) {
    int start = result.indexOf(Answer.NOTE_START);
    if (start < 0) {
      return List.of();
    }
    return RAN.matcher(result)
        .region(start, result.length())
        .results()
        .map(ran -> new ToolCall(ran.group(1), whole(ran.group(2))))
        .toList();
  }

  /** A note cuts long arguments in the middle, which leaves the short ones at either end. */
  private static String whole(String arguments) {
    return ArgumentJson.isObject(arguments)
        ? arguments
        : MEMBER
            .matcher(arguments)
            .results()
            .map(MatchResult::group)
            .collect(Collectors.joining(",", "{", "}"));
  }

  /**
   * A note has a line of its own, which is the last unless it comes before a JSON object. See
   * {@link Answer#noted}.
   */
  private static Parts split(String stored) {
    int start = 0;
    while (stored.startsWith(Answer.NOTE_START, start)) {
      int end = stored.indexOf("]\n", start);
      start = end < 0 ? stored.length() : end + 2;
    }
    int next = stored.indexOf("\n" + Answer.NOTE_START, start);
    int end = next < 0 ? stored.length() : next;
    return new Parts(
        stored.substring(0, start), stored.substring(start, end), stored.substring(end));
  }
}
