package dev.repairscope.internal.engine;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what the note on a result of an earlier turn says of the calls that a repair ran. */
final class StoredNote {

  private static final Pattern RAN =
      Pattern.compile("ran ([\\w.-]{1,128}+) (\\{[^\\n]{0,1000}?}) -> ");
  private static final Pattern MEMBER = Pattern.compile("\"[\\w.-]++\":\"[^\"\\\\]*+\"");

  private StoredNote() {}

  /** The result as the tool gave it. */
  static String without(String result) {
    String rest = result.substring(endOfLeadingNote(result));
    int start = rest.indexOf(Answer.NOTE_START);
    return start < 0 ? rest : rest.substring(0, start);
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

  /** A note stands last, unless it comes before a JSON object. See {@link Answer#noted}. */
  private static int endOfLeadingNote(String result) {
    int end = result.startsWith(Answer.NOTE_START) ? result.indexOf("]\n") : -1;
    return end < 0 ? 0 : end + 2;
  }
}
