package dev.repairscope.cli.replay;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Conversation.Message;
import dev.repairscope.internal.engine.Origin;
import dev.repairscope.internal.region.Positions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the engine what the recording has of the conversation before a request. */
final class EarlierTurns {
  private static final int MOST_STEPS = 500;

  private EarlierTurns() {}

  static Conversation of(RecordedRun run, UserRequest request) {
    Origin origin =
        run.conversation().isEmpty() ? Origin.NONE : new Origin("", run.conversation(), true);
    return new Conversation(origin, request.text(), () -> before(run, request.node()));
  }

  private static List<Message> before(RecordedRun run, @Nullable Node request) {
    List<Message> messages = new ArrayList<>();
    if (!run.instructions().isEmpty()) {
      messages.add(new Message.Instructions(run.instructions()));
    }
    int end =
        request == null || request.type() != NodeType.REQUEST
            ? 0
            : Positions.of(run.steps(), request.id());
    List<Conversation.PastCall> calls = new ArrayList<>();
    for (Node step : run.steps().nodes().subList(Math.max(0, end - MOST_STEPS), end)) {
      if (step.type() == NodeType.REQUEST) {
        messages.add(new Message.FromUser(step.output()));
      } else if (step.type() == NodeType.TOOL_CALL) {
        calls.add(
            new Conversation.PastCall(step.name(), step.input(), step.output(), step.status()));
      } else {
        calls = new ArrayList<>();
        messages.add(new Message.FromModel(step.output(), calls));
      }
    }
    return messages;
  }
}
