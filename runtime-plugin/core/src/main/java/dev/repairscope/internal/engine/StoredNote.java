package dev.repairscope.internal.engine;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what the note on a result of an earlier turn says of the calls that a repair ran. */
final class StoredNote {
  private static final String START = "[RepairScope: ";
  private static final Pattern RAN =
      Pattern.compile("ran ([\\w.-]{1,128}+) (\\{[^\\n]{0,1000}?}) -> ");
  private static final Pattern MEMBER = Pattern.compile("\"[\\w.-]++\":\"[^\"\\\\]*+\"");

  private StoredNote() {}

  /** The result as the tool gave it. */
  static String without(String result) {
    int start = result.indexOf(START);
    return start < 0 ? result : result.substring(0, start);
  }

  static List<ToolCall> callsIn(String result) {
    return RAN.matcher(result)
        .region(without(result).length(), result.length())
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
}
