package dev.repairscope.internal.arguments;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads arguments that were written as a call in source code: {@code tool(city='Oslo')}. */
final class CallSyntax {
  private static final Pattern OPENING = Pattern.compile("\\s*+([\\w.-]{1,128})\\(\\s*+");
  private static final Pattern KEYWORD = Pattern.compile("\\w++\\s*+=");

  private CallSyntax() {}

  /**
   * What stands between the parentheses, as an object. Any other text, and a call of any other
   * tool, comes back unchanged.
   *
   * @throws UnreadableArgumentsException if the call is never closed
   */
  static String strip(String text, @Nullable String toolName, Changes changes) {
    Matcher opening = OPENING.matcher(text);
    if (toolName == null
        || !opening.lookingAt()
        || ToolNames.resolve(opening.group(1), List.of(toolName)).isEmpty()) {
      return text;
    }
    String rest = text.substring(opening.end()).stripTrailing();
    if (!rest.endsWith(")")) {
      throw UnreadableArgumentsException.cutOff();
    }
    changes.add("read a function call as its arguments");
    String inner = rest.substring(0, rest.length() - 1);
    return KEYWORD.matcher(inner).lookingAt() ? '{' + inner + '}' : inner;
  }
}
