package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Threads;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The engine's {@link Answer} in LangChain4j's terms.
 *
 * @param ran the request as history should keep it; the same object if nothing was changed
 * @param result what the agent gets, before any note
 */
public record AnsweredCall(
    Answer.Kind kind,
    ToolExecutionRequest ran,
    ToolExecutionResult result,
    String note,
    @Nullable Throwable abort) {

  public static AnsweredCall of(Answer answer, ToolExecutionRequest sent) {
    return new AnsweredCall(
        answer.kind(),
        Messages.inPlaceOf(sent, answer.ran()),
        resultOf(answer),
        answer.note(),
        answer.abort());
  }

  /** The result with its note, which an IMMEDIATE result must not have. */
  public ToolExecutionResult notedResult() {
    return note.isEmpty()
        ? result
        : Results.withoutContents(result)
            .resultContents(Results.noted(result.resultContents(), note))
            .build();
  }

  /** The result for a caller that can throw. */
  public ToolExecutionResult orThrow() {
    if (abort != null) {
      throw Threads.unchecked(abort);
    }
    return result;
  }

  AnsweredCall aborting(Throwable error) {
    return new AnsweredCall(kind, ran, result, note, error);
  }

  /** What the agent gets for this answer, before any note. */
  public static ToolExecutionResult resultOf(Answer answer) {
    String text = answer.text();
    ToolResult returned = answer.result();
    if (returned == null) {
      return ToolExecutionResult.builder()
          .isError(answer.kind() != Answer.Kind.ALREADY_DONE)
          .resultText(text)
          .build();
    }
    ToolExecutionResult original = Returned.original(returned);
    if (text == null) {
      return original;
    }
    List<Content> contents = new ArrayList<>(List.of(TextContent.from(text)));
    original.resultContents().stream()
        .filter(part -> !(part instanceof TextContent))
        .forEach(contents::add);
    return Results.withoutContents(original)
        .isError(!answer.kind().succeeded())
        .resultContents(contents)
        .build();
  }
}
