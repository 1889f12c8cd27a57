package dev.repairscope.internal.langchain4j;

import dev.repairscope.Effect;
import org.jspecify.annotations.Nullable;

/** An executor that knows its own effect, which then counts as an annotation would. */
public interface DeclaresEffect {
  @Nullable Effect effect();
}
