package dev.repairscope.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One usable score, with its reason. */
record Opinion(double score, String reason) {
  private static final int MAX_REASON = 600;
  private static final int MAX_REPLY = 100_000;

  private static final String NUMBER =
      "(?:0,\\d{1,20}+|\\d{1,9}+(?:\\.\\d{1,20}+)?+|\\.\\d{1,20}+)";

  /** Its groups are the number, what it is out of, a percent sign, and a rest that spoils it. */
  private static final Pattern SCORE =
      Pattern.compile(
          "(?i)\\bscore[\"'*\\s]{0,6}+[:=][\"'*\\s]{0,6}+("
              + NUMBER
              + ")"
              + "(?:\\s{0,3}+(?:(?:/|out of)\\s{0,3}+("
              + NUMBER
              + ")|(%)))?+"
              + "(\\s{0,3}+(?:/|out of)|,\\d|e[+-]?\\d)?");

  private static final Pattern REASON_LABEL = Pattern.compile("(?i)^\\W{0,20}reason\\W{0,6}");
  private static final Pattern SOME_WORD = Pattern.compile("[\\p{L}\\p{N}]");

  /**
   * Reads a reviewer's reply: the JSON that was asked for, or words with one "score: 0.5". It is
   * unusable if it has no score from 0 to 1, has two that differ, or fails the output with no
   * reason.
   */
  static Optional<Opinion> parse(@Nullable String reply, Settings.ReviewSettings settings) {
    if (reply == null || reply.length() > MAX_REPLY) {
      return Optional.empty();
    }
    int thoughts = reply.lastIndexOf("</think>");
    String text = thoughts < 0 ? reply : reply.substring(thoughts + "</think>".length());
    return fromJson(text)
        .or(() -> fromWords(text))
        .filter(opinion -> isScore(opinion.score))
        .filter(
            opinion -> !settings.fails(opinion.score) || SOME_WORD.matcher(opinion.reason).find())
        .map(opinion -> new Opinion(opinion.score, Texts.cut(opinion.reason.strip(), MAX_REASON)));
  }

  static boolean isScore(double value) {
    return value >= 0 && value <= 1;
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "scored %.2f", score)
        + (reason.isEmpty() ? "" : ": " + Texts.quote(reason, MAX_REASON));
  }

  /** Only a reply that opens with the object: one in mid-sentence may be a quote of the output. */
  private static Optional<Opinion> fromJson(String text) {
    String bare = text.strip().replaceFirst("^```\\w{0,10}", "").strip();
    return ArgumentJson.parse(bare.substring(0, bare.lastIndexOf('}') + 1))
        .or(() -> ArgumentJson.parse(bare.substring(0, bare.indexOf('}') + 1)))
        .filter(json -> json.path("score").isNumber() || json.path("score").isTextual())
        .map(json -> new Opinion(scoreOf(json.path("score")), reasonOf(json, text)));
  }

  private static double scoreOf(JsonNode score) {
    return score.isNumber()
        ? score.doubleValue()
        : fromWords("score: " + score.textValue()).map(Opinion::score).orElse(Double.NaN);
  }

  /** Models also give a list of reasons, another key, or words after the object. */
  private static String reasonOf(ObjectNode review, String text) {
    String reason = review.path("reason").asText("");
    return reason.isBlank()
        ? (wordsIn(review.deepCopy().without("score"))
            + " "
            + text.substring(text.lastIndexOf('}') + 1).replace("```", ""))
        : reason;
  }

  private static String wordsIn(JsonNode node) {
    return node.isTextual()
        ? node.textValue()
        : StreamSupport.stream(node.spliterator(), false)
            .map(Opinion::wordsIn)
            .collect(Collectors.joining(" "));
  }

  private static double valueOf(MatchResult score) {
    double scale =
        score.group(2) != null ? number(score.group(2)) : score.group(3) != null ? 100 : 1;
    return score.group(4) == null ? number(score.group(1)) / scale : Double.NaN;
  }

  private static double number(String digits) {
    return Double.parseDouble(digits.replace(',', '.'));
  }

  private static Optional<Opinion> fromWords(String text) {
    List<Double> scores = SCORE.matcher(text).results().map(Opinion::valueOf).distinct().toList();
    String rest = REASON_LABEL.matcher(SCORE.matcher(text).replaceAll("")).replaceFirst("");
    return scores.size() == 1 ? Optional.of(new Opinion(scores.get(0), rest)) : Optional.empty();
  }
}
