package dev.repairscope.cli.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.FailureKind;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.RecordedError;
import dev.repairscope.internal.failure.Thrown;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.langchain4j.Model;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.Usage;
import dev.repairscope.internal.tree.ReplayFacts.Shown;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The tools and the repair model for the replay of one call. A repair gets an answer only while its
 * calls are the very ones that the recording has next. It may pass over declared reads. Anything
 * else in between may be why the retry worked, so passing over a vain try makes the repair only
 * likely.
 */
final class Playback extends ExecutorHost {
  /** Ends a repair whose call the recording does not have. */
  private static final Thrown NOT_RECORDED =
      new Thrown(
          List.of(new Thrown.Cause(List.of(), null, null)),
          FailureKind.FATAL,
          Failure.Progress.UNRECOGNIZED,
          null,
          false,
          false,
          true);

  private static final int MOST_PASSED = 50;

  private final OfferedTools tools;
  private final List<RecordedCall> calls;
  private final RecordedCall subject;
  private final List<RecordedCall> followed = new ArrayList<>();
  private final List<String> ran = new ArrayList<>();
  private final List<Tokens> prompts = new ArrayList<>();
  private int next;
  private @Nullable ToolExecutionRequest first;
  private boolean leftRecording;
  private boolean tookShortcut;

  Playback(OfferedTools tools, List<RecordedCall> calls, int start) {
    super(tools, requestOf(calls.get(start).sent()), InvocationContext.builder().build(), null);
    this.tools = tools;
    this.calls = calls;
    this.subject = calls.get(start);
    this.next = start + 1;
  }

  synchronized ToolExecutionResult run(ToolExecutionRequest request) {
    String key = RecordedCall.key(request.name(), request.arguments());
    if (first == null
        && (key.equals(subject.key()) || !subject.wentWrong())
        && !wasNotRun(subject)) {
      first = request;
      return outcome(subject);
    }
    first = Objects.requireNonNullElse(first, request);
    ran.add(request.name() + " " + request.arguments());
    RecordedCall recorded = leftRecording ? null : follow(request.name(), key);
    if (recorded == null) {
      leftRecording = true;
      throw new RecordedError(NOT_RECORDED, "not recorded");
    }
    return outcome(recorded);
  }

  /** What the policy makes of the recorded outcome; null if that is no failure. */
  @Nullable Failure classify(Tool tool) {
    return subject
        .thrown()
        .map(thrown -> Classifier.ofError(tool, new RecordedError(thrown, subject.output())))
        .orElseGet(
            () ->
                Classifier.ofResult(
                    tool, new RecordedResult(subject.output(), isFlagged(subject))));
  }

  RecordedCall subject() {
    return subject;
  }

  /** What the tool was first called with; empty if it was never called. */
  Optional<ToolExecutionRequest> firstRequest() {
    return Optional.ofNullable(first);
  }

  /** The calls made beyond the recorded one. */
  List<String> ran() {
    return ran;
  }

  /** The later recorded calls that answered them, with the vain attempts in between. */
  List<RecordedCall> followed() {
    return followed;
  }

  boolean leftRecording() {
    return leftRecording;
  }

  /**
   * Whether it passed over a vain try: the same failure again, or one after other arguments for a
   * remedy's tool.
   */
  boolean tookShortcut() {
    return tookShortcut;
  }

  /** An estimate for each time that the repair model was asked. */
  List<Tokens> prompts() {
    return prompts;
  }

  @Override
  protected Optional<Model> agentModel() {
    return Optional.of(
        request -> {
          // Its answer would be about as long as the call.
          prompts.add(new Tokens(Usage.estimate(request), subject.key().length() / 4));
          return CompletableFuture.completedFuture(
              ChatResponse.builder().aiMessage(AiMessage.from("not replayed")).build());
        });
  }

  private @Nullable RecordedCall follow(String tool, String key) {
    List<RecordedCall> vain = new ArrayList<>();

    for (int index = next; index < Math.min(calls.size(), next + MOST_PASSED); index++) {
      RecordedCall recorded = calls.get(index);
      if (isCall(recorded, key)) {
        next = index + 1;
        followed.addAll(vain);
        followed.add(recorded);
        tookShortcut |= !vain.isEmpty();
        return recorded;
      } else if (failsAgain(index) && recorded.output().equals(subject.output())) {
        vain.add(recorded);
      } else if (recorded.tool().equals(tool)
          && !tool.equals(subject.tool())
          && failsAgain(index + 1)) {
        vain.addAll(calls.subList(index, ++index + 1));

      } else if (tools.find(recorded.tool()).filter(Tool::reads).isEmpty()) {
        break;
      }
    }
    return null;
  }

  /** A call that worked as it was sent stands for its normalized form too. */
  private boolean isCall(RecordedCall recorded, String key) {
    if (wasNotRun(recorded)) {
      return false;
    }
    if (recorded.key().equals(key) || recorded.wentWrong()) {
      return recorded.key().equals(key);
    }
    ToolCall normalized = tools.read(recorded.sent()).asToolCall();
    return RecordedCall.key(normalized.tool(), normalized.arguments()).equals(key);
  }

  private boolean failsAgain(int index) {
    return index < calls.size()
        && calls.get(index).wentWrong()
        && calls.get(index).key().equals(subject.key());
  }

  private static boolean wasNotRun(RecordedCall call) {
    return call.shown().equals(Optional.of(Shown.NOT_RUN));
  }

  private static ToolExecutionRequest requestOf(ToolCall call) {
    return ToolExecutionRequest.builder().name(call.tool()).arguments(call.arguments()).build();
  }

  private ToolExecutionResult outcome(RecordedCall call) {
    Optional<Thrown> thrown = call.thrown();
    if (thrown.isPresent()) {
      throw new RecordedError(thrown.get(), call.output());
    }
    return ToolExecutionResult.builder().isError(isFlagged(call)).resultText(call.output()).build();
  }

  /** Where the log does not say whether an error was thrown, a rule for its message says so. */
  private boolean isFlagged(RecordedCall call) {
    return call.shown()
        .map(shown -> shown == Shown.FLAGGED)
        .orElseGet(
            () ->
                tools
                    .find(call.tool())
                    .map(tool -> Classifier.ofResult(tool, new RecordedResult(call.output(), true)))
                    .map(Failure::match)
                    .filter(match -> match.rule().message() != null)
                    .isPresent());
  }

  private record RecordedResult(String text, boolean isError) implements ToolResult {}
}
