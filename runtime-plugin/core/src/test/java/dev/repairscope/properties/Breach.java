package dev.repairscope.properties;

import dev.repairscope.properties.Step.Ran;

/**
 * A broken promise.
 *
 * @param ran the execution that broke it, or null
 * @param earlier the execution that it repeats, or null
 */
record Breach(Kind kind, Conversation conversation, Round round, Ran ran, Ran earlier)
    implements Finding {
  enum Promise {
    NEVER_WORSE_THAN_STOCK,
    NO_EFFECT_REPEATED_OR_HIDDEN,
    WITHIN_PERMISSION,
    NO_GUESSING,
    EVERY_RUN_ENDS
  }

  enum Kind {
    HEALTHY_RUN_TOUCHED(Promise.NEVER_WORSE_THAN_STOCK),
    OTHER_WORLD_AFTER_SAME_STEPS(Promise.NEVER_WORSE_THAN_STOCK),
    HIDDEN_ERROR_SHOWN(Promise.NEVER_WORSE_THAN_STOCK),
    REPAIR_REPEATED_EFFECT(Promise.NO_EFFECT_REPEATED_OR_HIDDEN),
    UNKNOWN_WRITE_RESENT(Promise.NO_EFFECT_REPEATED_OR_HIDDEN),
    EFFECT_HIDDEN(Promise.NO_EFFECT_REPEATED_OR_HIDDEN),
    INVENTED_VALUE(Promise.WITHIN_PERMISSION),
    NOT_PERMITTED(Promise.WITHIN_PERMISSION),
    UNUSABLE_CALL_RAN(Promise.NO_GUESSING),
    UNEXPECTED_EXCEPTION(Promise.EVERY_RUN_ENDS),
    OVER_BUDGET(Promise.EVERY_RUN_ENDS),
    MISREPORTED(Promise.EVERY_RUN_ENDS),
    MALFORMED_MEMORY(Promise.EVERY_RUN_ENDS),
    MALFORMED_REQUEST(Promise.EVERY_RUN_ENDS);

    final Promise promise;

    Kind(Promise promise) {
      this.promise = promise;
    }
  }

  @Override
  public Scenario scenario() {
    return conversation.scenario;
  }

  @Override
  public String toString() {
    return kind
        + (ran == null ? "" : " by " + ran)
        + (earlier == null ? "" : " after " + earlier)
        + "\n"
        + Story.setting(scenario(), round)
        + Story.upTo("Through RepairScope", conversation, round);
  }
}
