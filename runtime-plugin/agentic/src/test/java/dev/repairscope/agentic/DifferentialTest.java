package dev.repairscope.agentic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.agentic.agent.ErrorRecoveryResult;
import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.service.V;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import dev.repairscope.agentic.AgenticRepair.Installation;
import dev.repairscope.agentic.Travel.Clerk;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A random nest of sequences, loops and parallel steps must do through us what it does on plain
 * LangChain4j. No agent repeats a call within one invocation, or a write after failing, since we
 * answer those differently on purpose.
 */
class DifferentialTest {
  record Observed(List<List<String>> effects, List<String> requests, String ending) {}

  static LongStream seeds() {
    return LongStream.range(0, 120);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void leavesTheSameWorldSendsTheSameRequestsAndEndsTheSameWay(long seed) {
    Observed stock = new Generated(seed).run(new AgentListener() {});
    Travel listener = new Travel();
    Installation installed = AgenticRepair.install(listener.scope("version: 1"));
    try (installed) {
      assertThat(new Generated(seed).run(AgenticRepair.oneRun())).isEqualTo(stock);
    }
    assertThat(listener.reports)
        .singleElement()
        .extracting(report -> report.outcome().name())
        .isEqualTo(stock.ending.split(":", -1)[0]);
  }

  /**
   * A nested workflow is typed, because an untyped one begins by writing the whole state back. In a
   * parallel step that can restore what a sibling has just removed, so that two runs on plain
   * LangChain4j would differ from each other.
   */
  public interface Nested {
    @Agent
    String serve(@V("request") String request);
  }

  /** Each agent has an account of its own, so that parallel steps leave one possible world. */
  public static final class Account {
    final List<String> effects = new ArrayList<>();
    private int balance = 10;

    @Tool
    public int getBalance() {
      return balance;
    }

    @Tool
    @ToolEffect(Effect.WRITE)
    public String withdraw(int amount) {
      if (amount > balance) {
        throw new IllegalStateException("not enough money");
      }
      balance -= amount;
      effects.add("withdraw " + amount);
      return "left " + balance;
    }

    @Tool
    public void deposit(int amount) {
      balance += amount;
      effects.add("deposit " + amount);
    }
  }

  private static final class Generated {
    private final Random random;
    private final List<Account> accounts = new ArrayList<>();
    private final List<ScriptedModel> models = new ArrayList<>();

    Generated(long seed) {
      random = new Random(new Random(seed).nextLong());
    }

    Observed run(AgentListener listener) {
      boolean recovers = random.nextBoolean();
      UntypedAgent workflow =
          AgenticServices.sequenceBuilder()
              .subAgents(step(2), step(2))
              .listener(listener)
              .errorHandler(
                  error ->
                      recovers
                          ? ErrorRecoveryResult.result("given up")
                          : ErrorRecoveryResult.throwException())
              .build();
      String ending;
      try {
        Map<String, Object> state =
            workflow.invokeWithAgenticScope(Map.of("request", "Go")).agenticScope().state();
        ending = "COMPLETED: " + new TreeMap<>(state);
      } catch (RuntimeException e) {
        ending = "FAILED: " + e.getClass();
      }
      return new Observed(
          accounts.stream().map(account -> account.effects).toList(),
          models.stream()
              .flatMap(model -> model.requests().stream())
              .map(request -> request.messages() + " " + request.toolSpecifications())
              .toList(),
          ending);
    }

    private Object step(int depth) {
      return switch (depth == 0 ? 3 : random.nextInt(4)) {
        case 0 ->
            AgenticServices.sequenceBuilder(Nested.class)
                .subAgents(step(depth - 1), step(depth - 1))
                .build();
        case 1 ->
            AgenticServices.loopBuilder(Nested.class)
                .subAgents(step(depth - 1))
                .maxIterations(2)
                .build();
        case 2 ->
            AgenticServices.parallelBuilder(Nested.class)
                .subAgents(step(depth - 1), step(depth - 1))
                .build();
        default -> agent();
      };
    }

    private Clerk agent() {
      ScriptedModel model = new ScriptedModel();
      for (int invocation = 0; invocation < 4; invocation++) {
        List<String> tools = new ArrayList<>(List.of("getBalance", "withdraw", "deposit"));
        Collections.shuffle(tools, random);
        for (String tool : tools.subList(0, random.nextInt(4))) {
          model.calls(
              tool,
              tool.equals("getBalance") ? "{}" : "{`amount`: " + 6 * random.nextInt(1, 3) + "}");
        }
        if (random.nextInt(8) == 0) {
          model.responds(
              request -> {
                throw new IllegalStateException("model down");
              });
          break;
        }
        model.says("answer " + invocation);
      }
      Account account = new Account();
      accounts.add(account);
      models.add(model);
      return AgenticServices.agentBuilder(Clerk.class)
          .name("agent" + models.size())
          .outputKey("output" + models.size())
          .chatModel(model)
          .tools(account)
          .build();
    }
  }
}
