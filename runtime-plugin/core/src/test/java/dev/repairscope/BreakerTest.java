package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.repairscope.testing.ScriptedModel;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BreakerTest {
  private static final String POLICY =
      """
      tools:
        get:
          effect: read
          max-tier: keep
          keep: {attempts: 0}
          breaker: {failures: 2, open-for: 30s}
          failures: [{result: 'Rate limit|Unavailable', kind: transient}]
      """;
  private static final String OPEN = "circuit breaker is open";

  interface Weather {
    String chat(String request);
  }

  interface Stocks {
    String chat(String request);
  }

  private final Exception down = new ConnectException("down");
  private final FakeTime time = new FakeTime();
  private final RepairScope scope =
      RepairScope.builder().policy(Policy.parse(POLICY)).clock(time).sleeper(time).build();
  private final FakeTool get = new FakeTool("get");

  private <T> T service(Class<T> type) {
    ScriptedModel agent =
        new ScriptedModel()
            .calls("get", "{}")
            .replies(
                request ->
                    AiMessage.from(
                        ((ToolExecutionResultMessage) request.messages().get(2)).text()));
    List<AiServiceTool> tools = List.of(get.asTool());
    return scope.aiServices(type).chatModel(agent).tools(tools).build();
  }

  /** What the tool call gives to a new user of the service. */
  private String ask() {
    return service(Weather.class).chat("Get");
  }

  private List<String> ask(int times) {
    return Stream.generate(() -> ask()).limit(times).toList();
  }

  @Test
  void outagesInARowShutTheToolUntilAProbeGetsAnAnswer() {
    get.fails(down).returns("Unavailable").fails(down).fails(new IllegalStateException("no"));

    assertThat(ask(3)).last().asString().contains(OPEN);
    time.pass(Duration.ofSeconds(31));
    assertThat(ask()).isEqualTo("down");
    assertThat(ask()).contains(OPEN);
    time.pass(Duration.ofSeconds(31));
    assertThat(ask(3)).containsExactly("no", "ok", "ok");
  }

  @Test
  void anotherServicesToolOfTheSameNameStillRuns() {
    get.fails(down).fails(down);

    assertThat(ask(3)).last().asString().contains(OPEN);
    assertThat(service(Stocks.class).chat("Get")).isEqualTo("ok");
  }

  @Test
  void anyAnswerStartsTheCountAnew() {
    get.fails(down).fails(new IllegalStateException("no")).fails(down).returns("yes").fails(down);

    assertThat(ask(6)).containsExactly("down", "no", "down", "yes", "down", "ok");
  }

  @Test
  void aRateLimitIsNoOutage() {
    for (int i = 0; i < 2; i++) {
      get.fails(new HttpException(429, "slow down"));
    }
    for (int i = 0; i < 2; i++) {
      get.fails(new RetryLaterException("later", Duration.ZERO));
    }
    get.returns("Rate limit").returns("Rate limit");

    assertThat(ask(7)).noneMatch(told -> told.contains(OPEN)).endsWith("ok");
  }

  @Test
  void aProbeThatHangsExpires() {
    List<String> meanwhile = new ArrayList<>();
    get.fails(down)
        .fails(down)
        .does(
            arguments -> {
              meanwhile.add(CompletableFuture.supplyAsync(() -> ask()).get());
              time.pass(Duration.ofSeconds(30));
              meanwhile.add(CompletableFuture.supplyAsync(() -> ask()).get());
              return "late";
            });
    ask(2);
    time.pass(Duration.ofSeconds(31));

    ask();

    assertThat(meanwhile.get(0)).contains(OPEN);
    assertThat(meanwhile.get(1)).isEqualTo("ok");
  }

  @Test
  void theToolsOwnOpenBreakerGoesStraightToTheFallback() {
    Rig rig = new Rig("{defaults: {effect: read}, tools: {main: {fallback: mirror}}}");
    FakeTool main =
        rig.tool("main")
            .alwaysFails(
                CallNotPermittedException.createCallNotPermittedException(
                    CircuitBreaker.ofDefaults("main")));
    rig.tool("mirror").returns("found");
    rig.agent.calls("main", "{}");

    rig.ask("Get");

    assertThat(main.runs).hasSize(1);
    assertThat(rig.told()).startsWith("found");
  }
}
