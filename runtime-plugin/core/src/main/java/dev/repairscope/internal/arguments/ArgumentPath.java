package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.JsonPointer;
import org.jspecify.annotations.Nullable;

/** Where a value stands in the arguments: a chain of keys and indexes, spelled out on demand. */
record ArgumentPath(@Nullable ArgumentPath parent, @Nullable String key, int index) {
  static final ArgumentPath ROOT = new ArgumentPath(null, null, -1);
  private static final int LONGEST_NAME = 64;

  ArgumentPath member(String name) {
    return new ArgumentPath(this, name, -1);
  }

  ArgumentPath element(int position) {
    return new ArgumentPath(this, null, position);
  }

  boolean isRoot() {
    return parent == null;
  }

  boolean isElement() {
    return index >= 0;
  }

  JsonPointer pointer() {
    return JsonPointer.compile(pointerText());
  }

  private String pointerText() {
    if (parent == null) {
      return "";
    }
    String step = key == null ? String.valueOf(index) : key.replace("~", "~0").replace("/", "~1");
    return parent.pointerText() + '/' + step;
  }

  /** For messages: {@code lines[0].quantity}. */
  String name() {
    if (parent == null) {
      return "the arguments";
    }
    String above = parent.isRoot() ? "" : parent.name();
    if (key == null) {
      return above + '[' + index + ']';
    }
    return above.isEmpty() ? printable(key) : above + '.' + printable(key);
  }

  /** A name that a model wrote, made short and safe for one line of a prompt or a log. */
  static String printable(String name) {
    if (name.isEmpty()) {
      return "\"\"";
    }
    StringBuilder out = new StringBuilder();
    name.codePoints().limit(LONGEST_NAME).forEach(c -> out.appendCodePoint(shows(c) ? c : '?'));
    return out.length() < name.length() ? out + "..." : out.toString();
  }

  private static boolean shows(int c) {
    int type = Character.getType(c);
    return type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.LINE_SEPARATOR
        && type != Character.PARAGRAPH_SEPARATOR
        && type != Character.SURROGATE;
  }
}
