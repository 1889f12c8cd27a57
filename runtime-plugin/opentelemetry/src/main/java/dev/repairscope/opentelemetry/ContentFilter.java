package dev.repairscope.opentelemetry;

import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.Redaction;
import org.jspecify.annotations.Nullable;

/** Lets a user's, a tool's or a model's text out only if content is on, masked and cut. */
record ContentFilter(boolean on, Masker masker) {
  private static final int LONGEST = 8_000;

  /** Null, which OpenTelemetry takes for no attribute, if the text must not or need not go out. */
  @Nullable String pass(String text) {
    return on && !text.isEmpty() ? Texts.cut(Redaction.mask(masker, text), LONGEST) : null;
  }
}
