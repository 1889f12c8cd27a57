package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.text.Texts;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of a result suggests, where no flag or exception tells. */
public final class ErrorText {
  /** The field by which a JSON result says that the call did not work. */
  public static final Pattern SAYS_NO = Pattern.compile("\"(?:success|ok)\"\\s*:\\s*false");

  private static final Pattern ERROR_START =
      Pattern.compile("\\s*+(?:(?i:error)\\b|[\\w.]{0,200}(?:Error|Exception):):? ?");

  /** No error is longer, and a longer result is not worth parsing. */
  private static final int LONGEST = 100_000;

  private ErrorText() {}

  /** The words by which a text starts as an error, with the colon after them. */
  static Optional<String> errorStart(String text) {
    Matcher start = ERROR_START.matcher(text);
    return start.lookingAt() ? Optional.of(start.group()) : Optional.empty();
  }

  static boolean looksLikeError(String text) {
    return errorStart(text).isPresent()
        || saysNo(text)
        || (text.contains("\"error\"")
            && object(text)
                .map(result -> result.path("error"))
                .filter(
                    error ->
                        !error.isEmpty()
                            || error.asBoolean()
                            || (error.isTextual() && !error.textValue().isBlank()))
                .isPresent());
  }

  /** Whether it is an object whose own {@code success} or {@code ok} is false. */
  public static boolean saysNo(String text) {
    return text.length() <= LONGEST
        && SAYS_NO.matcher(text).find()
        && object(text)
            .filter(result -> Fields.first(result, "success", "ok").equals(BooleanNode.FALSE))
            .isPresent();
  }

  /** Whether the error reads as if the work might be done, with only the answer lost. */
  static boolean suggestsLostAnswer(String error) {
    return Classifier.ofRefusal(Texts.cut(error, LONGEST)).progress() == Failure.Progress.UNCERTAIN;
  }

  private static Optional<ObjectNode> object(String text) {
    return text.length() <= LONGEST ? ArgumentJson.parse(text) : Optional.empty();
  }
}
