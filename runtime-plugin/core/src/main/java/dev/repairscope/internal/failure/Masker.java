package dev.repairscope.internal.failure;

import dev.repairscope.internal.text.BoundedPattern;
import dev.repairscope.internal.text.RarePattern;
import dev.repairscope.internal.text.Texts;
import java.util.List;

/** Hides credentials in text. Immutable. */
public final class Masker {
  /** The most that a model sees of an error. */
  public static final int ERROR_LENGTH = 8_000;

  private static final String MASK = "***";
  private static final String SAMPLE_SECRET = "q7Xk2mW9";

  /** Far wider than what is kept, so that no secret which is kept straddles this first cut. */
  private static final int SCANNED_LENGTH = 50_000;

  private static final List<RarePattern> CREDENTIALS =
      Credentials.PATTERNS.stream().map(RarePattern::new).toList();

  private final List<BoundedPattern> ownPatterns;

  /** Masks well-known forms of credentials, and whatever the user's own patterns match. */
  public Masker(List<BoundedPattern> ownPatterns) {
    this.ownPatterns = List.copyOf(ownPatterns);
  }

  /** Hides only what the user's own patterns match. */
  public String maskOwn(String text) {
    String masked = text;
    try {
      for (BoundedPattern pattern : ownPatterns) {
        masked = pattern.replaceAll(masked, MASK);
      }
    } catch (BoundedPattern.TooCostly e) {
      return "[withheld: a mask pattern of the policy was too costly on this text]";
    }
    return masked;
  }

  public String mask(String text) {
    String masked = maskOwn(text);
    for (RarePattern pattern : CREDENTIALS) {
      masked = pattern.replaceAll(masked, match -> match.group(1) + MASK);
    }
    return masked;
  }

  /** Whether a JSON field of this name is taken to hold a secret. */
  public boolean isSecretName(String name) {
    return !mask("\"" + name + "\":\"" + SAMPLE_SECRET + "\"").contains(SAMPLE_SECRET);
  }

  /** Error text as any model, memory or trace may have it: masked, then cut to length. */
  public String error(String text) {
    return Texts.cut(mask(Texts.cut(text, SCANNED_LENGTH)), ERROR_LENGTH);
  }
}
