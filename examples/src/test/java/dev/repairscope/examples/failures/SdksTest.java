package dev.repairscope.examples.failures;

import static dev.repairscope.examples.failures.Verdicts.assertVerdict;
import static dev.repairscope.examples.failures.Verdicts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.gax.rpc.ApiExceptionFactory;
import com.google.api.gax.rpc.StatusCode;
import com.stripe.StripeClient;
import io.grpc.CallOptions;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The real clients of gRPC, DynamoDB and Stripe, against servers on loopback. */
class SdksTest {
  private static final MethodDescriptor.Marshaller<InputStream> RAW =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(InputStream value) {
          return value;
        }

        @Override
        public InputStream parse(InputStream stream) {
          return stream;
        }
      };
  private static final MethodDescriptor<InputStream, InputStream> PAY =
      MethodDescriptor.newBuilder(RAW, RAW)
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName("bank/pay")
          .build();

  private static void grpc(int port) {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(new InetSocketAddress(Server.LOOPBACK, port))
            .usePlaintext()
            .build();
    try {
      ClientCalls.blockingUnaryCall(
          channel, PAY, CallOptions.DEFAULT, new ByteArrayInputStream(new byte[1]));
    } finally {
      channel.shutdownNow();
    }
  }

  private static void dynamoDb(URI uri, int attempts) {
    try (DynamoDbClient client =
        DynamoDbClient.builder()
            .endpointOverride(uri)
            .region(Region.EU_WEST_1)
            .credentialsProvider(AnonymousCredentialsProvider.create())
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .proxyConfiguration(
                        ProxyConfiguration.builder().useEnvironmentVariableValues(false).build()))
            .overrideConfiguration(
                settings ->
                    settings
                        .defaultProfileFile(ProfileFile.aggregator().build())
                        .retryStrategy(
                            AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(attempts)
                                .backoffStrategy(BackoffStrategy.retryImmediately())
                                .build()))
            .build()) {
      client.putItem(item -> item.tableName("orders"));
    }
  }

  private static String awsError(int status, String code, String... headers) {
    return Server.reply(
        status, "{\"__type\":\"com.amazonaws#" + code + "\",\"message\":\"no\"}", headers);
  }

  private static void stripe(URI uri) throws Exception {
    StripeClient.builder()
        .setApiKey("unused")
        .setApiBase(uri.toString())
        .setMaxNetworkRetries(0)
        .build()
        .v1()
        .customers()
        .create();
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      UNAVAILABLE,         TRANSIENT UNCERTAIN
      DEADLINE_EXCEEDED,   TRANSIENT UNCERTAIN
      RESOURCE_EXHAUSTED,  TRANSIENT UNCERTAIN
      ABORTED,             TRANSIENT TURNED_AWAY
      CANCELLED,           FATAL UNCERTAIN
      INTERNAL,            STATE UNCERTAIN
      UNKNOWN,             STATE UNCERTAIN
      UNAUTHENTICATED,     FATAL SAID_NO
      PERMISSION_DENIED,   FATAL SAID_NO
      UNIMPLEMENTED,       FATAL SAID_NO
      INVALID_ARGUMENT,    ARGUMENTS SAID_NO
      OUT_OF_RANGE,        ARGUMENTS SAID_NO
      NOT_FOUND,           STATE SAID_NO
      ALREADY_EXISTS,      STATE SAID_NO
      FAILED_PRECONDITION, STATE SAID_NO
      """)
  void grpcAndGoogleCloudAreReadByTheirCode(Status.Code code, String verdict) throws IOException {
    ServerServiceDefinition bank =
        ServerServiceDefinition.builder("bank")
            .addMethod(
                PAY,
                ServerCalls.asyncUnaryCall(
                    (request, reply) -> reply.onError(code.toStatus().asException())))
            .build();
    io.grpc.Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(Server.LOOPBACK, 0))
            .addService(bank)
            .build()
            .start();
    try {
      assertVerdict(verdict, () -> grpc(server.getPort()));
    } finally {
      server.shutdownNow();
    }
    StatusCode google =
        new StatusCode() {
          @Override
          public StatusCode.Code getCode() {
            return StatusCode.Code.valueOf(code.name());
          }

          @Override
          public Object getTransportCode() {
            return code;
          }
        };
    assertVerdict(
        verdict,
        () -> {
          throw ApiExceptionFactory.createException("no", null, google, false);
        });
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      400, ThrottlingException,                    TRANSIENT TURNED_AWAY
      400, ProvisionedThroughputExceededException, TRANSIENT TURNED_AWAY
      400, TransactionConflictException,           TRANSIENT TURNED_AWAY
      400, AccessDeniedException,                  FATAL SAID_NO
      400, ExpiredTokenException,                  FATAL SAID_NO
      400, ValidationException,                    ARGUMENTS SAID_NO
      400, ConditionalCheckFailedException,        STATE SAID_NO
      503, ServiceUnavailable,                     TRANSIENT UNCERTAIN
      """)
  void awsIsReadByItsErrorCode(int status, String code, String verdict) throws IOException {
    try (Server server = new Server(awsError(status, code))) {
      assertVerdict(verdict, () -> dynamoDb(server.uri(), 1));
    }
  }

  @Test
  void awsGivesItsRetryAfter() throws IOException {
    try (Server server = new Server(awsError(400, "ThrottlingException", "Retry-After: 7"))) {
      assertThat(failureOf(() -> dynamoDb(server.uri(), 1)).retryAfter(Clock.systemUTC()))
          .contains(Duration.ofSeconds(7));
    }
  }

  @Test
  void anAnswerLostInAnEarlierAttemptOfTheSdkStaysUncertain() throws IOException {
    for (String first :
        List.of(Server.DROP, Server.CUT_BODY, awsError(500, "InternalServerError"))) {
      Iterator<String> replies =
          List.of(first, awsError(400, "ConditionalCheckFailedException")).iterator();
      try (Server server = new Server(body -> replies.next())) {
        assertVerdict("STATE UNCERTAIN", () -> dynamoDb(server.uri(), 2));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      400, ARGUMENTS SAID_NO
      401, FATAL SAID_NO
      402, STATE SAID_NO
      429, TRANSIENT TURNED_AWAY
      500, TRANSIENT UNCERTAIN
      """)
  void stripeIsReadByItsStatus(int status, String verdict) throws IOException {
    try (Server server =
        new Server(
            Server.reply(status, "{\"error\":{\"message\":\"no\"}}", "WWW-Authenticate: Bearer"))) {
      assertVerdict(verdict, () -> stripe(server.uri()));
    }
  }

  @Test
  void aReplyThatIsLostOrUnreadableIsUncertain() throws IOException {
    try (Server html = new Server(Server.reply(200, "<html>"));
        Server drop = new Server(Server.DROP);
        Server cut = new Server(Server.CUT_BODY)) {
      assertVerdict("STATE UNCERTAIN", () -> stripe(html.uri()));
      assertVerdict("TRANSIENT UNCERTAIN", () -> stripe(drop.uri()));
      assertVerdict("TRANSIENT UNCERTAIN", () -> dynamoDb(drop.uri(), 1));
      assertVerdict("TRANSIENT UNCERTAIN", () -> dynamoDb(cut.uri(), 1));
    }
  }

  @Test
  void aRefusedConnectionWasTurnedAway() throws IOException {
    try (Socket closed = Server.closedPort()) {
      URI uri = Server.uri(closed.getLocalPort());
      assertVerdict("TRANSIENT TURNED_AWAY", () -> grpc(uri.getPort()));
      assertVerdict("TRANSIENT TURNED_AWAY", () -> dynamoDb(uri, 2));
      assertVerdict("TRANSIENT TURNED_AWAY", () -> stripe(uri));
    }
  }
}
