package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.internal.tree.Lazy;
import dev.repairscope.internal.tree.Step;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The messages with which an agent started. They are not looked at until a failure needs them. */
public final class Conversation {
  /** Stays with a stored result, in its text, because not every store keeps attributes. */
  public static final String UNKNOWN_OUTCOME = "The outcome is unknown";

  private final String request;
  private final List<ChatMessage> earlier;
  private final Supplier<TreeRecorder> earlierTurns = new Lazy<>(this::recordEarlierTurns);

  /** {@code messages} may end with the request itself. */
  public Conversation(@Nullable UserMessage request, List<ChatMessage> messages) {
    this.request = request == null ? "" : Results.text(request.contents());
    int last = messages.size() - 1;
    boolean endsWithRequest = last >= 0 && messages.get(last) instanceof UserMessage;
    this.earlier = new ArrayList<>(messages.subList(0, endsWithRequest ? last : last + 1));
  }

  /** Everything that a message says, its tool calls included. */
  public static String textOf(ChatMessage message) {
    if (message instanceof AiMessage reply) {
      return Stream.concat(
              Stream.ofNullable(reply.text()),
              reply.toolExecutionRequests().stream()
                  .map(call -> call.name() + " " + call.arguments()))
          .collect(Collectors.joining("\n"));
    }
    if (message instanceof UserMessage user) {
      return Results.text(user.contents());
    }
    if (message instanceof ToolExecutionResultMessage result) {
      return Results.text(result.contents());
    }
    return message instanceof SystemMessage system ? system.text() : "";
  }

  /** What the user asked for in this run. */
  public String request() {
    return request;
  }

  public boolean anyMessage(Predicate<String> test) {
    return test.test(request) || earlier.stream().map(Conversation::textOf).anyMatch(test);
  }

  /** Whether the last time that an earlier turn made this call, its outcome was unknown. */
  public boolean leftUnknown(Call call) {
    return IntStream.range(0, earlier.size())
        .mapToObj(this::callsAt)
        .flatMap(List::stream)
        .filter(past -> past.tool.equals(call.tool().name()))
        .filter(past -> Call.of(call.tool(), past.arguments).key().equals(call.key()))
        .reduce((before, after) -> after)
        .filter(past -> past.status() == Status.UNKNOWN)
        .isPresent();
  }

  TreeRecorder earlierTurns() {
    return earlierTurns.get();
  }

  private TreeRecorder recordEarlierTurns() {
    TreeRecorder tree = new TreeRecorder(() -> 0);
    Step asked = null;
    Step previous = null;
    for (int index = 0; index < earlier.size(); index++) {
      if (earlier.get(index) instanceof UserMessage user) {
        asked = tree.begin(NodeType.REQUEST, "", "", null, previous);
        tree.end(asked, Status.SUCCEEDED, textOf(user), Tokens.NONE);
        previous = asked;
      } else if (earlier.get(index) instanceof AiMessage reply) {
        previous =
            tree.begin(NodeType.MODEL_TURN, "", "", asked, previous == asked ? null : previous);
        String said = Objects.requireNonNullElse(reply.text(), "");
        tree.endTurn(previous, reply.hasToolExecutionRequests(), said, Tokens.NONE);
        for (PastCall past : callsAt(index)) {
          Step call = tree.begin(NodeType.TOOL_CALL, past.tool, past.arguments, previous, null);
          tree.end(call, past.status(), textOf(past.result), Tokens.NONE);
        }
      }
    }
    return tree;
  }

  /** Pairs the calls of a reply with their results: by id, or by position where ids are null. */
  private List<PastCall> callsAt(int index) {
    if (!(earlier.get(index) instanceof AiMessage reply)) {
      return List.of();
    }
    List<ToolExecutionResultMessage> results = new ArrayList<>();
    for (int next = index + 1;
        next < earlier.size() && earlier.get(next) instanceof ToolExecutionResultMessage result;
        next++) {
      results.add(result);
    }
    List<PastCall> calls = new ArrayList<>();
    for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
      results.stream()
          .filter(result -> Objects.equals(result.id(), call.id()))
          .findFirst()
          .ifPresent(
              result -> {
                results.remove(result);
                calls.add(
                    new PastCall(
                        String.valueOf(call.name()), String.valueOf(call.arguments()), result));
              });
    }
    return calls;
  }

  private record PastCall(String tool, String arguments, ToolExecutionResultMessage result) {
    Status status() {
      if (Objects.equals(result.isError(), false)) {
        return Status.SUCCEEDED;
      }
      if (textOf(result).contains(UNKNOWN_OUTCOME)) {
        return Status.UNKNOWN;
      }
      return result.isError() == null ? Status.SUCCEEDED : Status.FAILED;
    }
  }
}
