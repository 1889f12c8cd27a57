package dev.repairscope.workflow.internal.plan;

import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step does. */
public sealed interface Action {
  /** Calls a tool, and keeps its result under {@code as}. */
  record Invoke(String tool, Template arguments, @Nullable String as) implements Action {}

  /** Gives values to names, in order. */
  record Assign(Map<String, Template> values) implements Action {}

  /** Asks the model for one value. */
  record Ask(Template question, ValueType type, String as) implements Action {}

  /** Fails unless the condition holds. */
  record Check(Expression condition, @Nullable Template message) implements Action {}

  /** Takes one way or the other, by its step's condition. */
  record Branch(List<Step> then, List<Step> otherwise) implements Action {}

  /**
   * Runs its body for each of at most {@code max} items, or until a pass makes {@code until} hold.
   */
  record ForEach(String item, Template items, int max, @Nullable Expression until, List<Step> body)
      implements Action {}

  /** Runs its body so many times, or until a pass makes {@code until} hold. One of them must. */
  record Repeat(int times, @Nullable Expression until, List<Step> body) implements Action {}

  /** Gives the run's answer. */
  record Conclude(Template text) implements Action {}
}
