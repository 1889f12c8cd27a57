package dev.repairscope.cli.log;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The exceptions of tools that LangChain4j's warnings in a log tell of. Most providers' requests
 * have no error flag, so only these tell an exception's message from a result.
 */
final class LoggedExceptions {
  private static final Pattern WARNING = Pattern.compile("Tool '[^']{1,200}' execution failed");
  private static final int MOST_KEPT = 5_000;
  private static final int COMPARED = 300;

  private final Set<String> messages = new LinkedHashSet<>();
  private boolean afterWarning;

  /** Takes each line of the log that is no part of a request or a response. */
  void read(String line) {
    if (afterWarning) {
      // A stack trace starts with the class, and then the message if there is one.
      int colon = line.indexOf(": ");
      String message = start(colon < 0 ? line : line.substring(colon + 2));
      messages.remove(message);
      messages.add(message);
      if (messages.size() > MOST_KEPT) {
        messages.remove(messages.iterator().next());
      }
    }
    afterWarning = WARNING.matcher(line).find();
  }

  boolean include(Message.Result result) {
    return messages.contains(start(result.text()));
  }

  private static String start(String text) {
    return text.substring(0, Math.min(text.length(), COMPARED))
        .lines()
        .findFirst()
        .orElse("")
        .strip();
  }
}
