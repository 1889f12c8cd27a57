package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.internal.tree.Lazy;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The messages with which an agent started. They are not looked at until a failure needs them. */
public final class Conversation {
  private final Origin origin;
  private final String request;
  private final Supplier<List<Message>> earlier;
  private final Supplier<Boolean> hasUnknown =
      new Lazy<>(() -> pastCalls().anyMatch(past -> past.status == Status.UNKNOWN));
  private final Supplier<TreeRecorder> earlierTurns = new Lazy<>(this::recordEarlierTurns);

  /** A message from before the request. */
  public sealed interface Message {
    String text();

    record Instructions(String text) implements Message {}

    record FromUser(String text) implements Message {}

    record FromModel(String text, List<PastCall> calls) implements Message {}
  }

  /** A call of an earlier turn, with its result. */
  public record PastCall(String tool, String arguments, String result, Status status) {
    public String resultWithoutNote() {
      return StoredNote.without(result);
    }
  }

  public Conversation(String request, Supplier<List<Message>> earlier) {
    this(Origin.NONE, request, earlier);
  }

  public Conversation(Origin origin, String request, Supplier<List<Message>> earlier) {
    this.origin = origin;
    this.request = request;
    this.earlier = new Lazy<>(earlier);
  }

  /** A conversation that begins with this request. */
  public static Conversation of(String request) {
    return new Conversation(request, List::of);
  }

  /** What the user asked for in this run. */
  public String request() {
    return request;
  }

  List<Message> earlier() {
    return earlier.get();
  }

  Origin origin() {
    return origin;
  }

  /** Whether any call of an earlier turn had an unknown outcome. */
  boolean hasUnknown() {
    return hasUnknown.get();
  }

  /** The calls of earlier turns that are the same effect as this one, oldest first. */
  List<PastCall> sameEffect(Call call) {
    String identity = Identity.of(call);
    return pastCalls()
        .filter(
            past ->
                past.tool.equals(call.tool().name())
                    || past.tool.equals(call.tool().policy().fallback()))
        .filter(past -> Identity.of(Call.of(call.tool(), past.arguments)).equals(identity))
        .toList();
  }

  /** Whether the model has said anything to the user since this very call. */
  @SuppressWarnings("ReferenceEquality") // calls of different turns can be equal
  boolean hasSpokenSince(PastCall call) {
    return replies()
        .dropWhile(reply -> reply.calls.stream().noneMatch(past -> past == call))
        .anyMatch(reply -> reply.calls.isEmpty());
  }

  TreeRecorder earlierTurns() {
    return earlierTurns.get();
  }

  /** The calls of earlier turns, oldest first. */
  public Stream<PastCall> pastCalls() {
    return replies().flatMap(reply -> reply.calls.stream());
  }

  private Stream<Message.FromModel> replies() {
    return earlier.get().stream()
        .filter(Message.FromModel.class::isInstance)
        .map(Message.FromModel.class::cast);
  }

  private TreeRecorder recordEarlierTurns() {
    TreeRecorder tree = new TreeRecorder(() -> 0);
    TreeNode asked = null;
    TreeNode previous = null;
    for (Message message : earlier.get()) {
      if (message instanceof Message.FromUser) {
        asked = tree.begin(NodeType.REQUEST, "", "", null, previous);
        tree.end(asked, Status.SUCCEEDED, message.text(), TokenSums.NONE);
        previous = asked;
      } else if (message instanceof Message.FromModel reply) {
        previous =
            tree.begin(
                NodeType.MODEL_TURN,
                "",
                "",
                asked,
                Objects.equals(previous, asked) ? null : previous);
        tree.endTurn(previous, !reply.calls.isEmpty(), reply.text, TokenSums.NONE);
        for (PastCall past : reply.calls) {
          TreeNode call = tree.begin(NodeType.TOOL_CALL, past.tool, past.arguments, previous, null);
          tree.end(call, past.status, past.result, TokenSums.NONE);
        }
      }
    }
    return tree;
  }
}
