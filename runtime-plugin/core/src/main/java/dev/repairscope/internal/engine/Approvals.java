package dev.repairscope.internal.engine;

import dev.repairscope.Approver;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import org.slf4j.LoggerFactory;

/** Asks the application about the calls that need its consent. */
final class Approvals {
  private static final String LEFT_UNKNOWN =
      "in an earlier turn the same call had an unknown outcome";

  private Approvals() {}

  /** Returns quietly if the call may run, and otherwise throws a {@link Refusal}. */
  static void require(Repair repair, Call call, String why, Host host) {
    AgentCall asked = repair.agentCall();
    if (repair.hasRun()) {
      require(
          asked,
          repair.permit(),
          call,
          repair.original().tool().name() + " failed, and " + why,
          host);
    } else if (wasLeftUnknown(asked, call) && !approves(asked, call, LEFT_UNKNOWN, host)) {
      throw Barrier.unknownOutcome();
    }
  }

  /** The same for a call that a repair makes under this permit. */
  static void require(AgentCall asked, Permit permit, Call call, String reason, Host host) {
    // The agent's own call went to the approver before it ran.
    boolean inDoubt = !call.key().equals(asked.call().key()) && wasLeftUnknown(asked, call);
    if ((inDoubt || permit.needsApproval(call))
        && !approves(asked, call, inDoubt ? reason + "; " + LEFT_UNKNOWN : reason, host)) {
      throw new Refusal(
          Refusal.Reach.LADDER, "the call of " + call.tool().name() + " was not approved");
    }
  }

  private static boolean wasLeftUnknown(AgentCall asked, Call call) {
    return asked.engine().approver() != null
        && call.isWrite()
        && call.tool().policy().effectDeclared()
        && asked.agent().conversation().leftUnknown(call);
  }

  private static boolean approves(AgentCall asked, Call call, String reason, Host host) {
    Approver approver = asked.engine().approver();
    try {
      return approver != null
          && approver.approve(
              new Approver.Request(
                  asked.call().asToolCall(), call.asToolCall(), reason, host.memoryId()));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(Approvals.class).warn("The approver failed, which counts as a no", e);
      return false;
    }
  }
}
