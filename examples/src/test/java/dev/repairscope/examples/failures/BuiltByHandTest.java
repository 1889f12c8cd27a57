package dev.repairscope.examples.failures;

import static dev.repairscope.examples.failures.Verdicts.assertVerdict;
import static dev.repairscope.examples.failures.Verdicts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.azure.core.exception.HttpResponseException;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpResponse;
import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.InternalServerException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.exception.RateLimitException;
import dev.repairscope.RetryLaterException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RequestNotPermitted;
import jakarta.persistence.LockTimeoutException;
import jakarta.persistence.OptimisticLockException;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.Charset;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTransactionRollbackException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import org.springframework.dao.CannotAcquireLockException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.dao.RecoverableDataAccessException;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.transaction.TransactionTimedOutException;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The real classes of failures that a server on loopback cannot easily bring about. */
class BuiltByHandTest {
  static Stream<Arguments> failures() {
    return Stream.of(
            row(
                "TRANSIENT UNCERTAIN",
                azure(504),
                retrofit(504),
                pg("08006").initCause(new EOFException()),
                pg("08007"),
                pg("57P01"),
                pg("40003"),
                new SQLNonTransientConnectionException("", "08007"),
                new DataAccessResourceFailureException("", pg("08006")),
                new RecoverableDataAccessException(""),
                new QueryTimeoutException(""),
                new TransactionTimedOutException(""),
                new TimeoutException(),
                new InternalServerException(""),
                new dev.langchain4j.exception.TimeoutException(""),
                new HttpException(529, "")),
            row(
                "TRANSIENT TURNED_AWAY",
                azure(429),
                retrofit(429),
                pg("40001"),
                pg("40P01"),
                pg("55P03"),
                pg("53300"),
                pg("08003"),
                pg("57014"),
                new DataAccessResourceFailureException("", pg("53300")),
                new CannotAcquireLockException("", pg("55P03")),
                new SQLTransactionRollbackException("", "40001"),
                new LockTimeoutException(),
                new UnknownHostException(),
                new RateLimitException(""),
                new RejectedExecutionException(),
                new RetryLaterException("", Duration.ZERO),
                RequestNotPermitted.createRequestNotPermitted(RateLimiter.ofDefaults("a")),
                BulkheadFullException.createBulkheadFullException(Bulkhead.ofDefaults("a")),
                CallNotPermittedException.createCallNotPermittedException(
                    CircuitBreaker.ofDefaults("a"))),
            row(
                "FATAL SAID_NO",
                azure(401),
                retrofit(401),
                retrofit(407),
                pg("28P01"),
                pg("42501"),
                new SSLHandshakeException("PKIX path building failed"),
                new ContentFilteredException(""),
                new ModelNotFoundException(""),
                new AuthenticationException(""),
                new AccessDeniedException(""),
                new BadCredentialsException("")),
            row("ARGUMENTS SAID_NO", pg("22P02")),
            row(
                "STATE SAID_NO",
                new OptimisticLockingFailureException(""),
                new OptimisticLockException(),
                new EmptyResultDataAccessException(1)),
            row(
                "STATE UNCERTAIN",
                new EOFException(),
                new ClosedChannelException(),
                new NullPointerException(),
                new ClassCastException(),
                new ArrayIndexOutOfBoundsException()),
            row("FATAL UNCERTAIN", new StackOverflowError(), new InterruptedException()),
            row("ARGUMENTS UNRECOGNIZED", new IllegalArgumentException()),
            row("STATE UNRECOGNIZED", new IllegalStateException(), new IOException("disk full")))
        .flatMap(rows -> rows);
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailureIsReadAlikeWhenBareAndWhenWrapped(String verdict, Throwable error) {
    assertVerdict(
        verdict,
        () -> {
          throw error;
        });
    assertVerdict(
        verdict,
        () -> {
          throw new IllegalStateException("Could not pay", error);
        });
  }

  @Test
  void azureGivesItsRetryAfter() {
    assertThat(
            failureOf(
                    () -> {
                      throw azure(429);
                    })
                .retryAfter(Clock.systemUTC()))
        .contains(Duration.ofSeconds(7));
  }

  private static Stream<Arguments> row(String verdict, Throwable... errors) {
    return Stream.of(errors).map(error -> arguments(verdict, error));
  }

  private static Throwable pg(String state) {
    return new PSQLException(new ServerErrorMessage("SERROR\0C" + state + "\0Mfailed\0"));
  }

  private static Throwable retrofit(int status) {
    return new retrofit2.HttpException(
        retrofit2.Response.error(status, ResponseBody.create("", null)));
  }

  @SuppressWarnings("deprecation") // One of the abstract methods is deprecated.
  private static Throwable azure(int status) {
    return new HttpResponseException(
        "failed",
        new HttpResponse(null) {
          @Override
          public int getStatusCode() {
            return status;
          }

          @Override
          public String getHeaderValue(String name) {
            return getHeaders().getValue(name);
          }

          @Override
          public HttpHeaders getHeaders() {
            return new HttpHeaders().set(HttpHeaderName.RETRY_AFTER, "7");
          }

          @Override
          public Flux<ByteBuffer> getBody() {
            return Flux.empty();
          }

          @Override
          public Mono<byte[]> getBodyAsByteArray() {
            return Mono.empty();
          }

          @Override
          public Mono<String> getBodyAsString() {
            return Mono.empty();
          }

          @Override
          public Mono<String> getBodyAsString(Charset charset) {
            return Mono.empty();
          }
        });
  }
}
