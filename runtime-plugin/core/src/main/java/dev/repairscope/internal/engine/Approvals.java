package dev.repairscope.internal.engine;

import dev.repairscope.Approver;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.Approval;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Asks the application about the calls that need its consent. */
final class Approvals {

  private Approvals() {}

  /** Returns quietly if a repair's call may run, and otherwise throws a {@link Refusal}. */
  static void require(Repair repair, Call call, String why, Host host) {
    require(
        repair.agentCall(),
        repair.permit(),
        call,
        repair.original().tool().name() + " failed, and " + why,
        host);
  }

  /**
   * What asks about the agent's own call under {@code approval: always}; null if nobody is asked.
   */
  static @Nullable Runnable ofAgentsCall(Repair repair, Call call, Author author, Host host) {
    if (author != Author.AGENT
        || !call.fits()
        || call.tool().policy().approval() != Approval.ALWAYS
        || repair.isApproved()) {
      return null;
    }
    return () -> {
      if (!approves(repair.agentCall(), call, "the agent called it", host)) {
        throw new Refusal(Refusal.Reach.LADDER, "not run, because it was not approved.");
      }
    };
  }

  /** The same for a call that a repair makes under this permit. */
  static void require(AgentCall asked, Permit permit, Call call, String reason, Host host) {
    if (permit.needsApproval(call) && !approves(asked, call, reason, host)) {
      throw new Refusal(
          Refusal.Reach.LADDER, "the call of " + call.tool().name() + " was not approved");
    }
  }

  static boolean approves(AgentCall asked, Call call, String reason, Host host) {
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
