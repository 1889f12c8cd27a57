package dev.repairscope.internal.failure;

import static dev.repairscope.internal.failure.Diagnosis.ABORTED;
import static dev.repairscope.internal.failure.Diagnosis.ANSWER_LOST;
import static dev.repairscope.internal.failure.Diagnosis.BAD_REPLY;
import static dev.repairscope.internal.failure.Diagnosis.BLOCKED;
import static dev.repairscope.internal.failure.Diagnosis.BUSY;
import static dev.repairscope.internal.failure.Diagnosis.CRASHED;
import static dev.repairscope.internal.failure.Diagnosis.DECLINED;
import static dev.repairscope.internal.failure.Diagnosis.FORBIDDEN;
import static dev.repairscope.internal.failure.Diagnosis.ILLEGAL_ARGUMENT;
import static dev.repairscope.internal.failure.Diagnosis.INVALID;
import static dev.repairscope.internal.failure.Diagnosis.MALFORMED;
import static dev.repairscope.internal.failure.Diagnosis.NEVER_SENT;
import static dev.repairscope.internal.failure.Diagnosis.OVER_LIMIT;
import static dev.repairscope.internal.failure.Sign.aws;
import static dev.repairscope.internal.failure.Sign.grpc;
import static dev.repairscope.internal.failure.Sign.http;
import static dev.repairscope.internal.failure.Sign.httpRange;
import static dev.repairscope.internal.failure.Sign.jsonRpc;
import static dev.repairscope.internal.failure.Sign.message;
import static dev.repairscope.internal.failure.Sign.property;
import static dev.repairscope.internal.failure.Sign.sqlState;
import static dev.repairscope.internal.failure.Sign.thrownIn;
import static dev.repairscope.internal.failure.Sign.type;
import static dev.repairscope.internal.failure.Sign.typeLike;

import dev.repairscope.RetryLaterException;
import dev.repairscope.RunFailedException;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientException;
import java.text.ParseException;
import java.time.format.DateTimeParseException;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * The exceptions that need no rule. The first row that fits an exception is its diagnosis, so exact
 * signs come before general ones. Libraries that we do not depend on are known by name.
 */
final class KnownErrors {
  /**
   * A diagnosis, with the signs of which any one is enough.
   *
   * @param vague whether the exception only sums up its cause, which then has the last word
   */
  record Row(Diagnosis diagnosis, boolean vague, List<Sign> signs) {}

  static final Sign OPEN_BREAKER = type("io.github.resilience4j", "CallNotPermittedException");

  private static final String SPRING = "org.springframework";
  private static final String LANGCHAIN4J = "dev.langchain4j";
  private static final Sign SQL = type(SQLException.class);
  private static final Sign IO = type(IOException.class);
  private static final Sign TLS =
      type(SSLHandshakeException.class, SSLPeerUnverifiedException.class);
  private static final Sign VIOLATION =
      type("jakarta.validation", "ConstraintViolationException")
          .or(type("javax.validation", "ConstraintViolationException"))
          .or(type(SPRING, "MethodValidationException"));

  private static final List<Row> RUNTIME =
      List.of(
          row(
              ABORTED,
              type(
                  Error.class,
                  InterruptedException.class,
                  ClosedByInterruptException.class,
                  CancellationException.class)),
          row(BLOCKED, type(RunFailedException.class), type(LANGCHAIN4J, "GuardrailException")),
          row(
              CRASHED,
              type(
                  NullPointerException.class,
                  ClassCastException.class,
                  IndexOutOfBoundsException.class,
                  ArithmeticException.class,
                  ArrayStoreException.class,
                  NegativeArraySizeException.class,
                  ConcurrentModificationException.class)),
          row(NEVER_SENT, OPEN_BREAKER),
          row(
              BUSY,
              type(RetryLaterException.class, RejectedExecutionException.class),
              type("io.github.resilience4j", "RequestNotPermitted", "BulkheadFullException")));

  private static final List<Row> MCP =
      List.of(
          // Servers use one code for bad input and for bad output, so only these words of their
          // SDKs
          // show that the work had not begun.
          row(
              INVALID,
              message("^(MCP error -32602: )*(Input validation error|Invalid arguments for tool )"),
              message("^Tool \\(\\S+\\) input validation failed"),
              message("^Error executing tool \\S+: \\d+ validation errors? for \\S+Arguments")),
          row(MALFORMED, jsonRpc("-32602")),
          row(
              BAD_REPLY,
              message("^(MCP error -32602: )*Output validation error"),
              message(
                  "^(Validation failed: structuredContent|Response missing structured content)")),
          row(
              ANSWER_LOST,
              jsonRpc("-32000|-32001"),
              message("^(Operation cancelled due to transport failure|Process is not alive)")),
          row(CRASHED, jsonRpc("-32603")));

  private static final List<Row> DATABASES =
      List.of(
          // A rollback that fails replaces the error before it, and that may have been a lost
          // commit.
          row(ANSWER_LOST, SQL.and(thrownIn(8, "\\.rollback$"))),
          // The statement has run, and only its result cannot be read.
          row(BAD_REPLY, SQL.and(thrownIn(16, "ResultSet\\.(get|findColumn)"))),
          row(
              NEVER_SENT,
              SQL.and(message("Connection is not available, request timed out")),
              type(SPRING, "CannotGetJdbcConnectionException"),
              sqlState("08001", "08003", "08004", "53300", "57P03")),
          row(ANSWER_LOST, sqlState("08", "40003", "57P01", "57P02")),
          row(FORBIDDEN, sqlState("28", "42501")),
          row(INVALID, sqlState("22")),
          row(
              DECLINED,
              sqlState("23", "40002", "42", "P0001"),
              type(SQLIntegrityConstraintViolationException.class)),
          row(
              BUSY,
              sqlState("40", "55P03", "57014"),
              type(SQLTransactionRollbackException.class),
              SQL.and(
                  message("^(Timeout trying to lock|Lock wait timeout|ORA-00060|\\[SQLITE_BUSY)")),
              type(SPRING, "PessimisticLockingFailureException"),
              type("jakarta.persistence", "LockTimeoutException", "PessimisticLockException")),
          row(
              DECLINED,
              type(
                  SPRING,
                  "OptimisticLockingFailureException",
                  "DataIntegrityViolationException",
                  "EmptyResultDataAccessException"),
              type(
                  "jakarta.persistence",
                  "OptimisticLockException",
                  "EntityNotFoundException",
                  "NoResultException")),
          row(
              ANSWER_LOST,
              type(
                  SQLTransientException.class,
                  SQLRecoverableException.class,
                  SQLNonTransientConnectionException.class)),
          vague(
              ANSWER_LOST,
              type(
                  SPRING,
                  "TransientDataAccessException",
                  "RecoverableDataAccessException",
                  "DataAccessResourceFailureException")));

  private static final List<Row> VALIDATION =
      List.of(
          row(
              BAD_REPLY,
              VIOLATION.and(property("getConstraintViolations.getPropertyPath", "<return value>")),
              VIOLATION.and(property("isForReturnValue", "true"))),
          row(INVALID, VIOLATION));

  private static final List<Row> GRPC =
      List.of(
          row(ABORTED, grpc("CANCELLED")),
          row(FORBIDDEN, grpc("UNAUTHENTICATED", "PERMISSION_DENIED", "UNIMPLEMENTED")),
          row(INVALID, grpc("INVALID_ARGUMENT", "OUT_OF_RANGE")),
          row(DECLINED, grpc("NOT_FOUND", "ALREADY_EXISTS", "FAILED_PRECONDITION")),
          row(BUSY, grpc("ABORTED")),
          row(CRASHED, grpc("INTERNAL", "UNKNOWN", "DATA_LOSS")),
          row(ANSWER_LOST, grpc("DEADLINE_EXCEEDED"), message("^DEADLINE_EXCEEDED: ")),
          vague(ANSWER_LOST, grpc("UNAVAILABLE"), message("^UNAVAILABLE: ")),
          vague(OVER_LIMIT, grpc("RESOURCE_EXHAUSTED")));

  /** AWS sends most errors with the status 400, so its own code comes first. */
  private static final List<Row> AWS =
      List.of(
          row(BUSY, property("isThrottlingException", "true"), aws("TransactionConflict")),
          row(FORBIDDEN, aws("AccessDenied|ExpiredToken|UnrecognizedClient|InvalidSignature")),
          row(INVALID, aws("Validation|InvalidParameter")),
          row(
              ANSWER_LOST,
              aws("TransactionInProgress"),
              // Of its own earlier attempts, the SDK keeps only the messages.
              message(
                  "^Request attempt \\d+ failure: (?s)(.*Status Code: 5|Unable to (?!.*Connection refused)|.*did not complete)")),
          row(DECLINED, aws("").and(http(400))));

  private static final List<Row> HTTP =
      List.of(
          row(
              FORBIDDEN,
              http(401, 403, 407, 501, 505, 511),
              type(
                  LANGCHAIN4J,
                  "AuthenticationException",
                  "ContentFilteredException",
                  "ModelNotFoundException")),
          row(INVALID, http(400, 422)),
          row(BUSY, http(408, 421, 425, 429), type(LANGCHAIN4J, "RateLimitException")),
          row(ANSWER_LOST, httpRange(499, 599), type(LANGCHAIN4J, "RetriableException")),
          row(DECLINED, httpRange(400, 498)),
          row(
              BAD_REPLY,
              httpRange(200, 399),
              type(
                  SPRING,
                  "HttpMessageNotReadableException",
                  "DecodingException",
                  "DataBufferLimitException"),
              type("jakarta.ws.rs", "ResponseProcessingException")));

  private static final List<Row> NETWORK =
      List.of(
          row(
              NEVER_SENT,
              type(
                  ConnectException.class,
                  NoRouteToHostException.class,
                  UnknownHostException.class,
                  UnresolvedAddressException.class),
              type("java.net.http", "HttpConnectTimeoutException"),
              type("org.apache", "ConnectTimeoutException", "ConnectionRequestTimeoutException"),
              type("reactor", "PoolAcquireTimeoutException"),
              type(SocketTimeoutException.class).and(message("(?i)^connect timed out")),
              TLS.and(message("(?i)(terminated|closed).* handshake"))),
          row(FORBIDDEN, TLS),
          row(
              ANSWER_LOST,
              type(SocketException.class),
              typeLike("Time(d?O|o)utException$"),
              type(
                  "org.apache",
                  "ConnectionClosedException",
                  "MalformedChunkCodingException",
                  "NoHttpResponseException"),
              IO.and(
                  message(
                      "(?i)connection (was |is |prematurely )?(reset|closed|timed out)|broken pipe|^timeout$"
                          + "|received no bytes|unexpected end of stream|GOAWAY|RST_STREAM|stream was reset"
                          + "|failed to respond|premature (EOF|end)|EOF reached while reading"))),
          vague(
              ANSWER_LOST,
              IO.and(message("(?i)connection refused")),
              IO.and(
                  thrownIn(
                      1,
                      "^(jdk.internal.net.http|sun.net.www.(protocol.)?http|okhttp3|org.apache.(hc|http)|io.netty|reactor.netty)"))),
          // Files throw these too, so they get no retry.
          row(BAD_REPLY, type(EOFException.class, ClosedChannelException.class)));

  private static final List<Row> GENERAL =
      List.of(
          row(
              FORBIDDEN,
              type(SecurityException.class, AccessDeniedException.class),
              type(SPRING, "AccessDeniedException", "AuthenticationException")),
          row(
              BLOCKED,
              typeLike(
                  "AccessDenied|PermissionDenied|Unauthori[sz]ed|NotAuthori[sz]ed|Unauthenticated|Forbidden"
                      + "|Authentication|Authori[sz]ation")),
          row(
              BAD_REPLY,
              type(LANGCHAIN4J, "JsonWriteException"),
              type("com.fasterxml.jackson", "InvalidDefinitionException")),
          row(
              MALFORMED,
              typeLike(
                  "^(Jackson|JsonProcessing|JsonParse|JsonRead|MalformedJson|JSON)Exception$")),
          row(
              ILLEGAL_ARGUMENT,
              type(
                  IllegalArgumentException.class,
                  ParseException.class,
                  DateTimeParseException.class,
                  URISyntaxException.class),
              type(LANGCHAIN4J, "ToolArgumentsException")));

  /**
   * A tool often passes on only the words of a lost answer. Words may keep a write from running
   * again, but earn it no retry.
   */
  private static final List<Row> WORDS =
      List.of(
          vague(
              CRASHED,
              message(
                  "(?i)Timeout(Exception|Error)|deadline exceeded|^\\W*timed? ?out\\W*$|timed out (after|waiting)"),
              message(
                  "(?i)\\b(read|request|call|operation|connection|socket|gateway|upstream) (has )?timed? ?out"),
              message(
                  "(?i)connection (was )?(reset|aborted|lost)|broken pipe|socket hang up|ECONNRESET|ETIMEDOUT"),
              message("(?i)bad gateway|internal server error|service unavailable"),
              message(
                  "(?i)\\b(HTTP(/[\\d.]{1,3})?( error)?|status(.?code)?|response.?code)\\W{0,3}5\\d\\d\\b"),
              message(
                  "(?i)\\b(returned|answered|responded|failed|error)( with)?\\W{1,3}50[0234](?![ .,]?\\w)")));

  private static final List<Row> ROWS =
      Stream.of(RUNTIME, MCP, DATABASES, VALIDATION, GRPC, AWS, HTTP, NETWORK, GENERAL, WORDS)
          .flatMap(List::stream)
          .toList();

  private KnownErrors() {}

  /** The row for this exception alone, whatever its causes are. */
  static Row find(Throwable error) {
    return first(ROWS, error);
  }

  /**
   * An error result is only text, so only the wording of MCP servers and of lost answers is known.
   */
  static Diagnosis ofErrorResult(String text) {
    return first(Stream.concat(MCP.stream(), WORDS.stream()).toList(), new Exception(text))
        .diagnosis();
  }

  private static Row first(List<Row> rows, Throwable error) {
    return rows.stream()
        .filter(row -> row.signs().stream().anyMatch(sign -> sign.isOn(error)))
        .findFirst()
        .orElse(row(Diagnosis.UNKNOWN));
  }

  private static Row row(Diagnosis diagnosis, Sign... signs) {
    return new Row(diagnosis, false, List.of(signs));
  }

  private static Row vague(Diagnosis diagnosis, Sign... signs) {
    return new Row(diagnosis, true, List.of(signs));
  }
}
