package dev.repairscope.internal.failure;

import dev.repairscope.internal.text.BoundedPattern;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides credentials in text. Immutable. */
public final class Masker {
  /** The most that a model sees of an error. */
  public static final int ERROR_LENGTH = 2_000;

  private static final String MASK = "***";

  /** Far wider than what is kept, so that no secret which is kept straddles this first cut. */
  private static final int SCANNED_LENGTH = 50_000;

  // Group 1 of each is the label that stays. No repeat can backtrack without bound.
  private static final List<Pattern> CREDENTIALS =
      Stream.of(
              "(://[^\\s/:@]{0,200}+:)[^\\s\"]{1,200}(?=@)",
              "(jdbc:oracle:\\w{1,10}+:[^\\s/@]{1,200}+/)[^\\s@]{1,200}+(?=@)",
              "(https?://)[\\w-]{20,200}+(?=@)",
              "(?i)(\\bbearer\\s{1,5}+|authorization\\W{1,6}(?:basic|token|api-?key)\\s{1,5}+)"
                  + "(?=[a-z]{0,40}+(?:[\\d_~+/=-]|\\.\\w)|[a-z]{16})[\\w.~+/=-]++",
              "(?i)(authorization[\"']?[=:]\\W{0,3}+)(?=[a-z]{0,40}+\\d)[\\w.~+/=-]{20,}+",
              "(?i)(cookie: )[^\\s=;]{1,200}+=[^\\n\"]++",
              "(?i)(<(?:\\w{1,20}+:)?(?:password|secret|token|api-?_?key)>)[^<]++",
              "(?i)(--(?:password|secret|token|api-key) |identified by ['\"]|[?&]key=)[^\\s&'\"]++",
              "(?i)((?:pass(?:word|wd|phrase)|_pass|pwd|secret|(?:api|access|account|private|secret)[_-]?key"
                  + "|token|credentials?|signature|cookie|\\bsig)\\\\?[\"']?\\s{0,3}+(?:=>|[=:])\\s{0,3}+\\[?+"
                  + "(?:\\\\?[\"'])?+)"
                  + "(?:(?<=\\\\\")[^\"\\\\\\n]++|(?<=\")(?:[^\"\\\\\\n]++|\\\\.){1,200}+|(?<=')[^'\\n]++|[^\\s;&\"]++)",
              "()\\b(?:[sr]k[-_](?=[\\w-]{0,80}\\d)[\\w-]{16,}+|(?:[sr]k_live|whsec)_\\w{16,}+"
                  + "|gh[pousr]_\\w{20,}+|github_pat_\\w{20,}+"
                  + "|xox[abprs]-[\\w-]{10,}+|A[KS]IA[A-Z0-9]{16}\\b|AIza[\\w-]{35}"
                  + "|eyJ[\\w-]{8,2000}+\\.[\\w-]{8,}+\\.[\\w-]*+)",
              "(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----).+?(?=-----|\\z)")
          .map(Pattern::compile)
          .toList();

  private final List<BoundedPattern> ownPatterns;

  /** Masks well-known forms of credentials, and whatever the user's own patterns match. */
  public Masker(List<BoundedPattern> ownPatterns) {
    this.ownPatterns = List.copyOf(ownPatterns);
  }

  public String mask(String text) {
    String masked = text;
    try {
      for (BoundedPattern pattern : ownPatterns) {
        masked = pattern.replaceAll(masked, MASK);
      }
    } catch (BoundedPattern.TooCostly e) {
      return "[withheld: a mask pattern of the policy was too costly on this text]";
    }
    for (Pattern pattern : CREDENTIALS) {
      masked = pattern.matcher(masked).replaceAll("$1" + MASK);
    }
    return masked;
  }

  /** Error text as any model, memory or trace may have it: masked, then cut to length. */
  public String error(String text) {
    return Texts.cut(mask(Texts.cut(text, SCANNED_LENGTH)), ERROR_LENGTH);
  }
}
