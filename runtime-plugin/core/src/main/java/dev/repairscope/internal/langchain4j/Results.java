package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.engine.Answer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads and extends tool results. */
public final class Results {
  private static final Logger LOG = LoggerFactory.getLogger(Results.class);

  private Results() {}

  /**
   * A result whose text can be read and whose error flag can be believed. For a healthy one that is
   * the same object.
   */
  public static ToolExecutionResult settled(ToolExecutionResult result) {
    // A @Tool method that returns an error result would otherwise count as a success.
    if (result.result() instanceof ToolExecutionResult inner && inner.isError()) {
      return inner;
    }
    try {
      result.resultContents();
      return result;
    } catch (RuntimeException e) {
      // The tool has done its work, and calling that a failure would invite a second run.
      LOG.warn("A tool's result cannot be written as JSON", e);
      return withoutContents(result)
          .resultText("The tool ran, but its result cannot be written as JSON.")
          .build();
    }
  }

  /** The text parts of a message or result. */
  public static String text(List<Content> contents) {
    if (contents.size() == 1 && contents.get(0) instanceof TextContent only) {
      return only.text();
    }
    return contents.stream()
        .map(part -> part instanceof TextContent text ? text.text() : "[" + part.type() + "]")
        .collect(Collectors.joining("\n"));
  }

  /** The contents with a note of ours on a line of its own. */
  public static List<Content> noted(List<Content> contents, String note) {
    if (contents.size() == 1 && contents.get(0) instanceof TextContent only) {
      return List.of(TextContent.from(Answer.noted(only.text(), note)));
    }
    return Stream.concat(contents.stream(), Stream.of(TextContent.from(Answer.bracketed(note))))
        .toList();
  }

  /** A copy of everything but the contents. */
  public static ToolExecutionResult.Builder withoutContents(ToolExecutionResult result) {
    return ToolExecutionResult.builder()
        .isError(result.isError())
        .result(result.result())
        .attributes(result.attributes());
  }

  static ToolExecutionResult.Builder copy(ToolExecutionResult result) {
    return withoutContents(result).resultContents(result.resultContents());
  }
}
