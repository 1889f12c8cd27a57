package dev.repairscope.cli.log;

import dev.repairscope.internal.tree.TraceEncoder;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Restores the lines that an application wrote, from what a collector of logs made of them. It may
 * have put a name or a time before each, split the long ones, or joined those of one event.
 */
final class LogLines {
  private static final Pattern CONTAINER_LINE =
      Pattern.compile("\\S{20,40} std(?:out|err) ([FP])(?: |$)");
  private static final Pattern PREFIXED_START =
      Pattern.compile("(.{0,300}?)- (?:method: [A-Z]++|status code: \\d++)\\s*+");
  private static final Pattern JOINED_START =
      Pattern.compile("HTTP re(?:quest|sponse):(?:\\s|\\\\[rn])++(?=- (?:method|status code):)");
  private static final Pattern JOINED_FIELD =
      Pattern.compile("(?:\\s|\\\\[rn])++(?=- (?:url|headers):)");
  private static final Pattern JOINED_WARNING =
      Pattern.compile(
          "(.{0,1000}?' execution failed.{0,1000}?)(?:\\s|\\\\n)((?:\\w++\\.){1,20}+[\\w$]+(?:Exception|Error)\\b.{0,1000}?)(?:\\\\[rn]|\\sat [\\w.$/]++\\(|$)");
  private static final Pattern STRING_OR_LINE_END =
      Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|\\\\[rn]");
  private static final Pattern DIGITS = Pattern.compile("\\d++");
  private static final int LONGEST_HEAD = 1_000;

  private final Consumer<String> lines;
  private final StringBuilder unfinished = new StringBuilder();
  private @Nullable Pattern prefix;

  LogLines(Consumer<String> lines) {
    this.lines = lines;
  }

  void add(String line) {
    Matcher container = CONTAINER_LINE.matcher(line);
    if (container.lookingAt()) {
      add(line.substring(container.end()), container.group(1).equals("F"));
    } else {
      add(line, true);
    }
  }

  /** Takes a piece of a line, which may be its last. */
  void add(String piece, boolean isLast) {
    if (unfinished.length() + piece.length() > TraceEncoder.LONGEST_RECORD) {
      unfinished.setLength(0);
      throw LogText.tooLong();
    }
    if (!isLast) {
      unfinished.append(piece);
      return;
    }
    String line = unfinished.isEmpty() ? piece : unfinished + piece;
    unfinished.setLength(0);
    learnPrefix(line);
    split(withoutPrefix(line));
  }

  String withoutPrefix(String line) {
    Matcher found = prefix == null ? null : prefix.matcher(line);
    return found != null && found.lookingAt() ? line.substring(found.end()) : line;
  }

  /** LangChain4j starts these lines with the hyphen, so all before it is the collector's. */
  private void learnPrefix(String line) {
    if (!line.contains("- method: ") && !line.contains("- status code: ")) {
      return;
    }
    Matcher start = PREFIXED_START.matcher(line);
    if (start.matches()) {
      String text = start.group(1).strip();
      prefix =
          text.isEmpty()
              ? null
              : Pattern.compile(
                  DIGITS
                          .matcher(Pattern.quote(text))
                          .replaceAll(Matcher.quoteReplacement("\\E\\d++\\Q"))
                      + " ?");
    }
  }

  private void split(String line) {
    if (line.contains("HTTP re") && splitExchange(line)) {
      return;
    }
    Matcher warning = JOINED_WARNING.matcher(line);
    if (line.contains("' execution failed") && warning.lookingAt() && !isJson(warning.group(1))) {
      lines.accept(warning.group(1));
      lines.accept(warning.group(2));
    } else {
      lines.accept(line);
    }
  }

  /** Returns whether the line held a whole request or response. */
  private boolean splitExchange(String line) {
    Matcher start = JOINED_START.matcher(line).region(0, Math.min(line.length(), LONGEST_HEAD));
    int body = start.find() ? line.indexOf("- body:", start.end()) : -1;
    if (body < 0 || isJson(line.substring(0, start.start()))) {
      return false;
    }
    lines.accept(line.substring(0, start.end()));
    JOINED_FIELD.splitAsStream(line.substring(start.end(), body)).forEach(lines);
    lines.accept(STRING_OR_LINE_END.matcher(line.substring(body)).replaceAll("$1"));
    return true;
  }

  /** What follows such a start is the text of an event or of a message, and must stay whole. */
  private static boolean isJson(String start) {
    return start.contains("{\"") || start.stripLeading().startsWith("\"");
  }
}
