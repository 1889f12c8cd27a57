package dev.repairscope.examples.failures;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.Postgres;
import dev.repairscope.testing.ScriptedModel;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One short policy mends the everyday failures of a shop on Spring, PostgreSQL and an HTTP API. */
class ShopFailuresTest {
  private static final String POLICY =
      """
      defaults:
        effect: write
        atomic: true
        max-tier: arg
        failures:
          - {status: 409, kind: transient}
          - {result: '"success":false', kind: transient, no-effect: true}
      tools:
        "get*": {effect: read}
      """;

  @RegisterExtension final Postgres postgres = new Postgres();

  enum Fault {
    DEADLOCK,
    SERIALIZATION,
    POOL_TIMEOUT_OF_A_READ,
    POOL_TIMEOUT_OF_A_WRITE,
    INVALID_PARAMETER,
    INVALID_BEAN,
    UNSUCCESSFUL_RESULT,
    HTTP_429_OF_A_READ,
    HTTP_503_OF_A_READ,
    HTTP_429,
    HTTP_409,
    HTTP_422;

    boolean needsAModel() {
      return this == INVALID_PARAMETER || this == INVALID_BEAN || this == HTTP_422;
    }
  }

  interface Assistant {
    String chat(String request);
  }

  /** Meets its fault on the first attempt, and then credits the account. */
  static final class Shop {
    private final Database database;
    private final Fault fault;
    private int attempts;

    Shop(Database database, Fault fault) {
      this.database = database;
      this.fault = fault;
    }

    @Tool
    String getPrice(int quantity) throws Exception {
      return order(quantity);
    }

    @Tool
    String order(int quantity) throws Exception {
      if (++attempts == 1 || quantity < 0) {
        return fail(quantity);
      }
      database.jdbc.execute(Database.CREDIT + 1);
      return "{\"success\":true}";
    }

    private String fail(int quantity) throws Exception {
      switch (fault) {
        case DEADLOCK -> database.deadlock();
        case SERIALIZATION -> database.failToSerialize();
        case POOL_TIMEOUT_OF_A_READ ->
            database.withPoolExhausted(() -> database.jdbc.execute("SELECT 1"));
        case POOL_TIMEOUT_OF_A_WRITE ->
            database.withPoolExhausted(() -> database.inTransaction(() -> {}));
        case INVALID_PARAMETER -> throw ValidationTest.ofParameter(quantity);
        case INVALID_BEAN -> throw ValidationTest.ofBean(quantity);
        case HTTP_429_OF_A_READ, HTTP_429 -> post(429);
        case HTTP_503_OF_A_READ -> post(503);
        case HTTP_409 -> post(409);
        case HTTP_422 -> post(422);
        case UNSUCCESSFUL_RESULT -> {
          return "{\"success\":false}";
        }
      }
      throw new AssertionError(fault + " did not happen");
    }

    private static void post(int status) throws Exception {
      try (Server server = new Server(Server.reply(status, "{\"field\":\"quantity\"}"))) {
        Client.REST_CLIENT.post(server.uri());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachFailureIsMendedWithOneEffect(Fault fault) {
    assertMended(POLICY, fault);
  }

  @Test
  void aRuleForASuperclassCatchesARealDeadlock() {
    assertMended(
        "defaults: {failures: [{exception: ConcurrencyFailureException, no-effect: true}]}",
        Fault.DEADLOCK);
  }

  private void assertMended(String policy, Fault fault) {
    String tool = fault.name().endsWith("READ") ? "getPrice" : "order";
    ScriptedModel agent =
        new ScriptedModel().calls(tool, fault.needsAModel() ? "{`quantity`:-3}" : "{`quantity`:3}");
    ScriptedModel repairer = new ScriptedModel().calls(tool, "{`quantity`:3}");
    try (Database database = new Database(postgres)) {
      RepairScope.builder()
          .policy(Policy.parse(policy))
          .repairModel(repairer)
          .sleeper(wait -> CompletableFuture.completedFuture(null))
          .build()
          .aiServices(Assistant.class)
          .chatModel(agent)
          .tools(new Shop(database, fault))
          .build()
          .chat("I want 3 lamps");

      assertThat(agent.lastRequest().messages()).last().asString().contains("\"success\":true");
      assertThat(database.jdbc.queryForObject("SELECT sum(euros) FROM account", Integer.class))
          .isOne();
      assertThat(repairer.requests()).hasSize(fault.needsAModel() ? 1 : 0);
    }
  }
}
