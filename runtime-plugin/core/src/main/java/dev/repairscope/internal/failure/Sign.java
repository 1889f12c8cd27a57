package dev.repairscope.internal.failure;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Something that one exception shows, apart from its causes. */
interface Sign {
  boolean isOn(Throwable error);

  default Sign and(Sign other) {
    return error -> isOn(error) && other.isOn(error);
  }

  static Sign type(Class<?>... types) {
    return error -> Stream.of(types).anyMatch(type -> type.isInstance(error));
  }

  /** The class or a superclass has one of these simple names, and is under this package. */
  static Sign type(String inPackage, String... simpleNames) {
    Set<String> names = Set.of(simpleNames);
    return error ->
        Causes.lineage(error)
            .anyMatch(
                type ->
                    type.getName().startsWith(inPackage + ".")
                        && names.contains(type.getSimpleName()));
  }

  /** The pattern is found in the simple name of the class or of a superclass. */
  static Sign typeLike(String regex) {
    Predicate<String> found = Pattern.compile(regex).asPredicate();
    return error -> Causes.lineage(error).map(Class::getSimpleName).anyMatch(found);
  }

  static Sign message(String regex) {
    Predicate<String> found = Pattern.compile(regex).asPredicate();
    return error -> Stream.ofNullable(error.getMessage()).anyMatch(found);
  }

  /** The pattern is found in what this path of accessors returns. See {@link Accessors#read}. */
  static Sign property(String path, String regex) {
    Predicate<String> found = Pattern.compile(regex).asPredicate();
    return error -> Accessors.read(error, path).map(String::valueOf).anyMatch(found);
  }

  static Sign http(Integer... statuses) {
    return error -> HttpStatus.of(error).filter(List.of(statuses)::contains).isPresent();
  }

  static Sign httpRange(int first, int last) {
    return error -> HttpStatus.of(error).filter(code -> code >= first && code <= last).isPresent();
  }

  /** The SQLState is one of these, or is in one of these classes of two characters. */
  static Sign sqlState(String... states) {
    return error ->
        error instanceof SQLException sql
            && sql.getSQLState() != null
            && Stream.of(states).anyMatch(sql.getSQLState()::startsWith);
  }

  /** The status code of gRPC itself or of a Google Cloud client. */
  static Sign grpc(String... codes) {
    return type("io.grpc", "StatusException", "StatusRuntimeException")
        .or(type("com.google.api.gax", "ApiException"))
        .and(property("getStatus|getStatusCode.getCode", "^(" + String.join("|", codes) + ")$"));
  }

  default Sign or(Sign other) {
    return error -> isOn(error) || other.isOn(error);
  }

  /** The error code of an AWS service starts with this pattern. */
  static Sign aws(String regex) {
    return property("awsErrorDetails.errorCode", "^(" + regex + ")");
  }

  /** The JSON-RPC error code that LangChain4j's MCP client passes on. */
  static Sign jsonRpc(String regex) {
    return type(
            "dev.langchain4j", "ToolArgumentsException", "ToolExecutionException", "McpException")
        .and(property("errorCode", "^(" + regex + ")$"));
  }

  /**
   * The pattern is found in one of the top frames of the stack, as {@code class.method}. Deeper
   * frames belong to the caller, which in a streamed run is itself an HTTP client.
   */
  static Sign thrownIn(int frames, String regex) {
    Predicate<String> found = Pattern.compile(regex).asPredicate();
    return error ->
        Arrays.stream(error.getStackTrace())
            .map(frame -> frame.getClassName() + "." + frame.getMethodName())
            .dropWhile(frame -> frame.startsWith("java.io.") || frame.startsWith("okio."))
            .limit(frames)
            .anyMatch(found);
  }
}
