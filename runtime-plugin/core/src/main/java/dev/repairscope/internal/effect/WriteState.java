package dev.repairscope.internal.effect;

import dev.repairscope.Effect;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.ParseErrors;
import dev.repairscope.internal.policy.ToolPolicy;

/** What a run knows about one write. Of several attempts, the last of these states counts. */
public enum WriteState {
  /** It never started, or every attempt at it is known to have done nothing. */
  NOT_RUN,
  /** It said no after its body began, so it may have done a part. The agent may send it again. */
  FAILED,
  FINISHED,
  RUNNING,
  /** An attempt may have done its work, with only the answer lost. */
  UNKNOWN,
  /** A repair ran it, and the reply that is being answered asks for it too. */
  RUN_BY_REPAIR;

  /** Did it happen? This is the one place where a failure is read as an answer to that. */
  public static WriteState after(Failure failure, Intent intent) {
    boolean unreadableReply =
        failure.progress() == Failure.Progress.UNRECOGNIZED
            && ParseErrors.isAboutOtherText(failure, intent.call().arguments());
    Failure.Progress progress = unreadableReply ? Failure.Progress.UNCERTAIN : failure.progress();
    ToolPolicy tool = intent.call().tool().policy();
    boolean atomic = tool.write().atomic();
    boolean declared = tool.effectDeclared() || intent.isKeyed();
    WriteState state =
        switch (progress) {
          case BREAKER_OPEN, BODY_NEVER_RAN, NO_EFFECT -> NOT_RUN;
          // The tool may have made other requests before the one that was turned away.
          case TURNED_AWAY -> atomic ? NOT_RUN : declared ? UNKNOWN : FAILED;
          case SAID_NO -> atomic ? NOT_RUN : FAILED;
          case UNRECOGNIZED -> atomic ? NOT_RUN : intent.isKeyed() ? UNKNOWN : FAILED;
          case UNCERTAIN -> UNKNOWN;
        };
    boolean reads = tool.effect() == Effect.READ || (tool.looksLikeRead() && !intent.isKeyed());
    return state == UNKNOWN && reads ? FAILED : state;
  }
}
