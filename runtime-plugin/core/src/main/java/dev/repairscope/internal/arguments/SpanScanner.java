package dev.repairscope.internal.arguments;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds where a bracketed value ends, which Jackson cannot say of text that it fails to parse.
 *
 * <p>In the same pass it translates the few things that Jackson's lenient reader lacks: Python's
 * constants, tuples and keyword arguments, typographic quotes, a missing comma before a key, and
 * backslashes that were never escaped. It changes nothing else inside a string, and never supplies
 * a closing quote or bracket.
 */
final class SpanScanner {
  private static final Map<String, String> PYTHON =
      Map.of("True", "true", "False", "false", "None", "null");
  private static final Pattern ESCAPE = Pattern.compile("[\"'\\\\/bfnrt]|u\\p{XDigit}{4}");
  private static final Pattern FOREIGN_ESCAPE =
      Pattern.compile("x\\p{XDigit}{2}|U\\p{XDigit}{8}|[uN]\\{|[0-7]|\\s");
  private static final Pattern KEY = Pattern.compile("([\"'])[\\w -]{1,64}\\1\\s{0,8}:");

  private static final class Bracket {
    final char opener;
    final int position;
    boolean holdsComma;

    Bracket(char opener, int position) {
      this.opener = opener;
      this.position = position;
    }
  }

  private final String text;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Bracket> open = new ArrayDeque<>();
  private int at;
  private char previous = ',';
  private boolean sawEscape;
  private boolean sawBareBackslash;
  private boolean sawDoubtfulBackslash;

  private SpanScanner(String text, int start) {
    this.text = text;
    this.at = start;
  }

  /**
   * Scans from the opening bracket at {@code start}.
   *
   * @throws UnreadableArgumentsException if it is never closed, or nests too deeply
   */
  static Span scan(String text, int start) {
    SpanScanner scanner = new SpanScanner(text, start);
    do {
      scanner.next();
    } while (!scanner.open.isEmpty());
    // Once one backslash is known to be literal, the \n of C:\Data\new may be too.
    boolean ambiguous =
        scanner.sawDoubtfulBackslash || (scanner.sawBareBackslash && scanner.sawEscape);
    return new Span(start, scanner.at, ambiguous ? null : scanner.out.toString());
  }

  private char peek() {
    if (at >= text.length()) {
      throw UnreadableArgumentsException.cutOff();
    }
    return text.charAt(at);
  }

  private void next() {
    char c = peek();
    // Elsewhere a quote is an apostrophe or was left unescaped, and opens nothing.
    boolean valueMayStart = "{[(,:".indexOf(previous) >= 0;
    if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
      out.append(c < ' ' ? c : ' ');
      at++;
    } else if (text.startsWith("/*", at)) {
      copyThrough("*/");
    } else if (text.startsWith("# ", at)
        || (text.startsWith("//", at) && text.charAt(at - 1) != ':')) {
      copyThrough("\n");
    } else if (valueMayStart && "\"'“‘".indexOf(c) >= 0) {
      string(c);
    } else if (!valueMayStart && Character.isWhitespace(text.charAt(at - 1)) && sees(KEY)) {
      out.append(',');
      string(c);
    } else if (Character.isJavaIdentifierPart(c)) {
      word();
    } else {
      boolean isKeyword = c == '=' && !valueMayStart && open.element().opener == '{';
      punctuation(isKeyword ? ':' : c, valueMayStart);
    }
  }

  private boolean sees(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length()).lookingAt();
  }

  private void copyThrough(String terminator) {
    int found = text.indexOf(terminator, at + 2);
    if (found < 0) {
      throw UnreadableArgumentsException.cutOff();
    }
    String comment = text.substring(at, found + terminator.length());
    // "// ... and so on" stands for content that was never written.
    if (comment.contains("...") || comment.contains("…")) {
      throw UnreadableArgumentsException.cutOff();
    }
    out.append(comment);
    at = found + terminator.length();
  }

  private void word() {
    int start = at;
    while (Character.isJavaIdentifierPart(peek())) {
      at++;
    }
    String word = text.substring(start, at);
    boolean isKey = previous != ':' && open.element().opener == '{';
    out.append(isKey ? word : PYTHON.getOrDefault(word, word));
    previous = 'a';
  }

  private void punctuation(char c, boolean valueMayStart) {
    out.append(c);
    if (c == '{' || c == '[' || (c == '(' && valueMayStart)) {
      open.push(new Bracket(c, out.length() - 1));
      if (open.size() > Limits.DEPTH) {
        throw UnreadableArgumentsException.tooDeep();
      }
    } else if (c == ',') {
      open.element().holdsComma = true;
    } else if (c == ')' && open.element().opener == '(') {
      Bracket tuple = open.pop();
      // (5) is no tuple, and in a ledger it is minus five.
      if (tuple.holdsComma || previous == '(') {
        out.setCharAt(tuple.position, '[');
        out.setCharAt(out.length() - 1, ']');
      }
    } else if ((c == '}' || c == ']') && open.pop().opener != (c == '}' ? '{' : '[')) {
      // Some servers add a closing brace to output that they cut short.
      throw UnreadableArgumentsException.cutOff();
    }
    previous = c;
    at++;
  }

  private void string(char opener) {
    char closer = opener == '“' ? '”' : opener == '‘' ? '’' : opener;
    char quote = opener == '\'' ? opener : '"';
    boolean literalLetter = false;
    boolean literalSign = false;
    out.append(quote);
    at++;
    for (char c = peek(); c != closer; c = peek()) {
      at++;
      if (c != '\\') {
        out.append(c == quote ? "\\" : "").append(c);
      } else if (sees(ESCAPE)) {
        sawEscape = true;
        out.append(c).append(text.charAt(at++));
      } else {
        char escaped = peek();
        literalLetter |= Character.isLetter(escaped);
        literalSign |= !Character.isLetter(escaped);
        sawDoubtfulBackslash |=
            sees(FOREIGN_ESCAPE) || (opener == '\'' && (escaped == 'a' || escaped == 'v'));
        out.append("\\\\");
      }
    }
    // \d and \Data can only be literal, while \_ or \$ alone may be needless escaping.
    sawBareBackslash |= literalLetter;
    sawDoubtfulBackslash |= literalSign && !literalLetter;
    out.append(quote);
    at++;
    previous = quote;
  }
}
