package dev.repairscope.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.permit.Evidence;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.function.Predicate;

/** What a repair may take its values from: the conversation, and the steps of the run. */
record RunEvidence(Conversation conversation, TreeRecorder tree) implements Evidence {

  /** A value that a repair sent does not become grounded because the call echoed it. */
  @Override
  public boolean anyText(Predicate<String> test) {
    return conversation.anyText(test)
        || tree.anyStep(
            (input, output, madeByRepair) ->
                madeByRepair
                    ? test.test(output) && !test.test(input)
                    : test.test(output) || test.test(input));
  }

  @Override
  public boolean anyAgentCall(Predicate<JsonNode> test) {
    return tree.anyStep(
        (input, output, madeByRepair) ->
            !madeByRepair && ArgumentJson.parse(input).filter(test).isPresent());
  }
}
