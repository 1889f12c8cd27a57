package dev.repairscope.peers;

import dev.repairscope.internal.text.Texts;
import java.util.Collection;
import java.util.Objects;
import java.util.regex.Pattern;

/** The one rule for the names of groups, peers and abilities, any of which may become a tool's. */
final class Names {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

  private Names() {}

  static String checked(String name, String of) {
    if (!NAME.matcher(Objects.requireNonNull(name, of)).matches()) {
      throw new IllegalArgumentException(
          "%s cannot name %s. Use 1 to 64 letters, digits, _ or -."
              .formatted(Texts.quote(name, 80), of));
    }
    return name;
  }

  static IllegalArgumentException unknown(
      String group, String what, String name, Collection<String> known) {
    return new IllegalArgumentException(
        "The group %s has no %s %s. It has: %s."
            .formatted(group, what, Texts.quote(name, 80), String.join(", ", known)));
  }
}
