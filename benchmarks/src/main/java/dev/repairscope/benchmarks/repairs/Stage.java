package dev.repairscope.benchmarks.repairs;

import dev.repairscope.ToolCall;
import java.util.Optional;

/** Answers the calls of one repair, and judges what they did. */
interface Stage {
  Exchange.Reply run(ToolCall call);

  /** Empty if the calls so far have neither mended the failure nor done harm. */
  Optional<Verdict> verdict();

  /** Makes the repair that is known without a model, if there is one, to give the ceiling. */
  void tryKnownFix();
}
