package dev.repairscope.internal.failure;

import java.util.stream.Stream;

/**
 * The exceptions in which LangChain4j wraps a tool's own. They are known by name, as each release
 * has its own set.
 */
final class ToolErrors {
  private static final String ARGUMENTS = "dev.langchain4j.exception.ToolArgumentsException";
  private static final String EXECUTION = "dev.langchain4j.exception.ToolExecutionException";

  private ToolErrors() {}

  static boolean isAboutArguments(Throwable error) {
    return Causes.isA(error, ARGUMENTS);
  }

  static boolean isAboutExecution(Throwable error) {
    return Causes.isA(error, EXECUTION);
  }

  static boolean isUnreadableJson(Throwable error) {
    return Causes.isA(error, "dev.langchain4j.exception.JsonReadException");
  }

  static Throwable unwrapped(Throwable error) {
    Throwable cause = error.getCause();
    return cause != null && (isAboutExecution(error) || isAboutArguments(error)) ? cause : error;
  }

  /** What stock LangChain4j would tell the model. */
  static String text(Throwable error) {
    Throwable cause = unwrapped(error);
    return Stream.concat(
            Stream.of(cause, error)
                .flatMap(each -> Accessors.read(each, "messageForLlm"))
                .map(Object::toString),
            Stream.ofNullable(cause.getMessage()))
        .filter(text -> !text.isBlank())
        .findFirst()
        .orElse(cause.getClass().getName());
  }

  /** Whether a server sent the error. An MCP server may do so after the tool has done its work. */
  static boolean hasErrorCode(Throwable error) {
    return Accessors.read(error, "errorCode").findAny().isPresent();
  }
}
