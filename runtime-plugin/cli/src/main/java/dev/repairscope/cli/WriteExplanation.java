package dev.repairscope.cli;

import dev.repairscope.internal.policy.Durations;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.policy.Verify;
import dev.repairscope.internal.policy.WritePolicy;
import java.util.Locale;

/** What a policy says about a write's identity, and about finding out whether it happened. */
final class WriteExplanation {
  private WriteExplanation() {}

  static void say(Statements out, Section settings, ToolPolicy tool) {
    WritePolicy write = tool.write();
    if (write.atomic()) {
      out.say(
          "As it is atomic, it also runs again after it was turned away or said no.",
          Explanation.at(settings, PolicyKeys.ATOMIC));
    }
    if (write.hasKey()) {
      out.say(
          "Calls that agree on %s take effect once in each %s."
              .formatted(
                  String.join(", ", write.key()), write.oncePer().name().toLowerCase(Locale.ROOT)),
          Explanation.at(settings, PolicyKeys.KEY),
          Explanation.at(settings, PolicyKeys.ONCE_PER));
    }
    Verify verify = write.verify();
    if (verify != null) {
      out.say(
          "An unknown outcome is checked with "
              + verify.call()
              + (verify.notDone() == null
                  ? "."
                  : "; a no counts after " + Durations.format(verify.settle()) + "."),
          Explanation.at(settings, PolicyKeys.VERIFY));
    } else if (!tool.looksLikeRead()) {
      out.say(
          "After an unknown outcome the agent's resend is withheld, until a person settles it.");
    }
  }
}
