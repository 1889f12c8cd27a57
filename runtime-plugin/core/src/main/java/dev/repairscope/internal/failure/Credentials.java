package dev.repairscope.internal.failure;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The well-known forms of credentials. Group 1 of each pattern is the label, which stays, and the
 * rest of a match is the secret. No repeat can backtrack without bound.
 */
final class Credentials {
  /** What stands between a label and its value, in a query, a header, JSON or quoted JSON. */
  private static final String IS =
      "\\\\?[\"']?\\h{0,3}+(?:=>|=(?!=\\h)|:(?!:))(?:\\s{1,20}+(?=\\\\?[\"'])|\\h{0,3}+)\\[?+(?:\\\\?[\"'])?+";

  /** A value runs to its closing quote, if it has one. */
  private static final String VALUE =
      "(?:(?<=\\\\\")[^\"\\\\\\n]++|(?<=\")(?:[^\"\\\\\\n]++|\\\\.){1,200}+|(?<=')[^'\\n]++|[^\\s;&\"]++)";

  /** After these labels any word can be a secret. */
  private static final String SECRET_LABEL =
      "pass(?:words?|wd|phrase)|(?-i:_PASS)|db_pass|pwd(?!\\W{1,3}/)|secret"
          + "|(?:api|access|account|private|secret)[_-]?key"
          + "|(?:access|refresh|auth|api|bearer|session|security|private)[_-]?token";

  /** A validator's words after such a label, as in "password: must not be blank". */
  private static final String NOT_PROSE =
      "(?!(?:(?:must|should|cannot|may|is|was|not|too|size|length|field|expected) [a-z]"
          + "|(?:required|missing|invalid|incorrect|expired|null|none|undefined|true|false|string)"
          + "(?:[\\s\"']|\\\\\"|[,.;)}\\]](?!\\w)|$)))";

  /** These labels have innocent meanings too, of which a parser's token and a cursor are common. */
  private static final String AMBIGUOUS_LABEL =
      "(?=token)(?<!(?:page|next|continuation|pagination|cursor|sync|resume|unexpected|unrecognized)[ _-]?)token"
          + "|credentials?|signature|cookie|\\bsig";

  /** Letters and digits mixed, or a long run that is not a method's name. */
  private static final String LOOKS_RANDOM =
      "(?=(?=[\\w.~+/=%-]{0,200}\\d)(?=[\\w.~+/=%-]{0,200}[a-z])[\\w.~+/=%-]{6}|[\\w.~+/=%:-]{12,200}+(?!\\())";

  static final List<Pattern> PATTERNS =
      Stream.of(
              // A port and a path are no password, even if the path has an @.
              "(:\\\\?/\\\\?/[^\\s/:@]{0,200}+:)(?!\\d{1,5}+[/?])[^\\s\"]{1,200}(?=@)",
              "(jdbc:oracle:\\w{1,10}+:[^\\s/@]{1,200}+/)[^\\s@]{1,200}+(?=@)",
              "(https?://)[\\w-]{20,200}+(?=@)",
              "(?i)((?:\\b|\\\\[nrt])bearer\\s{1,5}+|authorization\\W{1,6}(?:basic|token|api-?key)\\s{1,5}+)"
                  + "(?=[a-z]{0,40}+(?:[\\d_~+/=-]|\\.\\w)|[a-z]{16})[\\w.~+/=-]++",
              "(?i)(authorization[\"']?[=:]\\W{0,3}+)(?=[a-z]{0,40}+\\d)[\\w.~+/=-]{20,}+",
              "(?i)(cookie: )[^\\s=;]{1,200}+=[^\\n\"]++",
              "(?i)(<(?:\\w{1,20}+:)?(?:password|secret|token|api-?_?key)>)[^<]++",
              "(?i)(--(?:password|secret|token|api-key) |identified by ['\"])"
                  + NOT_PROSE
                  + "[^\\s&'\"]++",
              "(?i)([?&]key=)" + LOOKS_RANDOM + "[^\\s&'\"]++",
              // A secret's name and its value may be two members of one object.
              "(?i)((?:"
                  + SECRET_LABEL
                  + ")\\\\?\"\\s{0,3}+(?:,|:\\s{0,3}+\\{)\\s{0,20}+\\\\?\"value"
                  + IS
                  + ")"
                  + NOT_PROSE
                  + VALUE,
              "(?i)((?:" + SECRET_LABEL + ")" + IS + ")" + NOT_PROSE + VALUE,
              "(?i)((?:" + AMBIGUOUS_LABEL + ")" + IS + ")" + LOOKS_RANDOM + VALUE,
              "()\\b(?:[sr]k[-_](?=[\\w-]{0,80}\\d)[\\w-]{16,}+|(?:[sr]k_live|whsec)_\\w{16,}+"
                  + "|gh[pousr]_\\w{20,}+|github_pat_\\w{20,}+"
                  + "|xox[abprs]-[\\w-]{10,}+|A[KS]IA[A-Z0-9]{16}\\b|AIza[\\w-]{35}"
                  + "|eyJ[\\w-]{8,2000}+\\.[\\w-]{8,}+\\.[\\w-]*+)",
              "(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----).+?(?=-----|\\z)")
          .map(Pattern::compile)
          .toList();

  private Credentials() {}
}
