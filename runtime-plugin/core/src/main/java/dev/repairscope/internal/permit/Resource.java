package dev.repairscope.internal.permit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repairscope.internal.policy.Glob;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path, a URI or a record's id, with its separators, "." and ".." resolved. Two that are equal
 * are surely the same thing. {@link #mayReach} tells whether two could be.
 *
 * @param root empty for a relative path; else "/", "~", a drive or a scheme
 * @param above how many folders a relative path climbs before its parts begin
 * @param suffix a URI's query and fragment
 */
public record Resource(String root, int above, List<String> parts, String suffix) {
  private static final Pattern ROOT =
      Pattern.compile(
          "(?<scheme>[A-Za-z][\\w+.-]+:)(?=/)|[A-Za-z]:(?=[/\\\\])|~(?=[/\\\\]|$)|[/\\\\]");
  private static final Pattern SEPARATOR = Pattern.compile("[/\\\\]");
  private static final String ANY_PARTS = "**";

  /** Which of the things around a resource count as reaching it. */
  record Extent(boolean holder, boolean contents) {}

  static Resource of(String written) {
    Matcher root = ROOT.matcher(written);
    if (!root.lookingAt() || root.group("scheme") == null) {
      return resolved(written, "");
    }
    String path = written.split("[?#]", 2)[0];
    return resolved(decoded(path), written.substring(path.length()));
  }

  static Resource ofGlob(String glob) {
    return resolved(glob, "");
  }

  boolean isParentOf(Resource other) {
    return root.equals(other.root)
        && above == other.above
        && suffix.isEmpty()
        && parts.size() < other.parts.size()
        && other.parts.subList(0, parts.size()).equals(parts);
  }

  /** Whether this glob surely covers a resource. No wildcard stands for a climb out of a folder. */
  boolean covers(Resource other) {
    boolean anywhere = root.isEmpty() && above == 0 && parts.indexOf(ANY_PARTS) == 0;
    if (above != other.above || !(anywhere || root.equals(other.root))) {
      return false;
    }
    BitSet places = new BitSet();
    places.set(0);
    for (String part : other.parts) {
      places = advance(pastWildcards(places, parts), parts, true, part);
    }
    // A last ** stands for what is inside a folder, and not for the folder itself.
    return places.get(parts.size());
  }

  /**
   * Whether writing to {@code other} could change this. Case does not count, and a relative path
   * may start in any folder, as long as the two share a part.
   *
   * @param glob whether this is a glob, which also matches in any folder unless it is absolute
   */
  boolean mayReach(Resource other, boolean glob, Extent extent) {
    List<String> own = parts.stream().map(Resource::folded).toList();
    boolean sameStart = isPlain() && other.isPlain();
    BitSet places = new BitSet();
    places.set(0);
    for (int index = 1; other.isRelative() && !sameStart && index < own.size(); index++) {
      places.set(index, !own.get(index).matches("\\*+"));
    }
    boolean inside = other.parts.isEmpty();
    for (String part : other.parts) {
      places.set(0, places.get(0) || (isRelative() && (glob || !sameStart)));
      if (extent.contents && pastWildcards(places, own).get(own.size())) {
        return true;
      }
      String name = folded(part);
      places = pastWildcards(places, own);
      inside =
          places.stream()
              .anyMatch(
                  place ->
                      place < own.size()
                          && !own.get(place).equals(ANY_PARTS)
                          && matches(own.get(place), name, glob));
      places = advance(places, own, glob, name);
    }
    return pastWildcards(places, own).get(own.size()) || (extent.holder && inside);
  }

  private boolean isRelative() {
    return root.isEmpty() || root.equals("~");
  }

  private boolean isPlain() {
    return root.isEmpty() && above == 0;
  }

  /** The places in a pattern that can be reached from these by reading one more part. */
  private static BitSet advance(BitSet places, List<String> pattern, boolean glob, String part) {
    BitSet next = new BitSet();
    places.stream()
        .filter(place -> place < pattern.size())
        .forEach(
            place -> {
              boolean any = glob && pattern.get(place).equals(ANY_PARTS);
              if (any) {
                next.set(place);
              }
              if (any || matches(pattern.get(place), part, glob)) {
                next.set(place + 1);
              }
            });
    return next;
  }

  private static BitSet pastWildcards(BitSet places, List<String> pattern) {
    for (int place = 0; place < pattern.size(); place++) {
      if (places.get(place) && pattern.get(place).equals(ANY_PARTS)) {
        places.set(place + 1);
      }
    }
    return places;
  }

  private static boolean matches(String pattern, String part, boolean glob) {
    return glob ? Glob.matches(pattern, part) : pattern.equals(part);
  }

  private static Resource resolved(String written, String suffix) {
    Matcher start = ROOT.matcher(written);
    String root = start.lookingAt() ? start.group() : "";
    List<String> parts = new ArrayList<>();
    int above = 0;
    for (String part : SEPARATOR.split(written.substring(root.length()), -1)) {
      if (!part.equals("..")) {
        if (!part.isEmpty() && !part.equals(".")) {
          parts.add(part);
        }
      } else if (parts.isEmpty()) {
        above++;
      } else {
        parts.remove(parts.size() - 1);
      }
    }
    return new Resource(
        root.replace('\\', '/').toLowerCase(Locale.ROOT), above, List.copyOf(parts), suffix);
  }

  private static String decoded(String uri) {
    try {
      return URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return uri;
    }
  }

  /** Some file systems ignore case, the composition of accents, and dots or spaces at the end. */
  private static String folded(String part) {
    int end = part.length();
    while (end > 0 && ". ".indexOf(part.charAt(end - 1)) >= 0) {
      end--;
    }
    return Normalizer.normalize(part.substring(0, end).strip(), Normalizer.Form.NFC)
        .toLowerCase(Locale.ROOT);
  }
}
