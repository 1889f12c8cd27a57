package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.Template;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a step does. */
public sealed interface Action {
  /**
   * Calls a tool, and keeps its result under {@code as}. If that fails for good, {@code onError}
   * runs.
   */
  record Invoke(String tool, Template arguments, @Nullable String as, List<Step> onError)
      implements Action {
    /** The name under which the steps of {@code onError} read the failure. */
    public static final String ERROR = "error";
  }

  /** Gives values to names, in order. */
  record Assign(Map<String, Template> values) implements Action {}

  /** Asks the model for one value. */
  record Ask(Template question, ValueType type, String as) implements Action {}

  /** Fails unless the condition holds. */
  record Check(Expression condition, @Nullable Template message) implements Action {
    private static final String HANDLED = "The on-error steps have run, because ";

    /** Ends the run after the on-error steps of a call, unless they gave it a result. */
    public static Check afterOnError(Invoke call, String error) {
      return new Check(
          Expression.compile(call.as() == null ? "false" : call.as() + " != null"),
          Template.literal(TextNode.valueOf(HANDLED + error)));
    }

    public boolean isAfterOnError() {
      return message != null && message.source().asText().startsWith(HANDLED);
    }
  }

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
