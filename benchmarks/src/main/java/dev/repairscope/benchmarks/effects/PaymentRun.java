package dev.repairscope.benchmarks.effects;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.simulated.Dice;
import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What became of one arm's payments. The first four counts add up to all of them.
 *
 * @param completed charged once, and the agent said so
 * @param duplicated charged more than once
 * @param neverMade not charged
 * @param leftUnknown charged once, but the agent could not confirm it
 * @param falselyConfirmed not charged, although the agent said so
 * @param listed the unknown outcomes in the ledger
 */
record PaymentRun(
    Scenario scenario,
    Arm arm,
    int completed,
    int duplicated,
    int neverMade,
    int leftUnknown,
    int falselyConfirmed,
    int listed) {
  private static final Duration USER_THINKING = Duration.ofSeconds(30);

  /** Asks for each payment in a conversation of its own, and once more if it is not confirmed. */
  static PaymentRun play(Scenario scenario, Arm arm, int payments, Dice dice, Runnable progress) {
    SimulatedTime time = new SimulatedTime();
    FaultyService service = new FaultyService(scenario, payments, dice, time);
    Optional<RepairScope> scope = arm.scope(time);
    BitSet confirmed = new BitSet();
    try (Loopback server = new Loopback(service, Runnable::run)) {
      Cashier cashier =
          scope
              .map(covered -> covered.aiServices(Cashier.class))
              .orElseGet(() -> AiServices.builder(Cashier.class))
              .chatModel(new InsistentModel(dice, time))
              .chatMemoryProvider(
                  id -> MessageWindowChatMemory.builder().id(id).maxMessages(100).build())
              .tools(new PaymentTools(server.port(), arm.attempts()))
              .build();
      for (int order = 0; order < payments; order++) {
        String answer = cashier.chat(order, String.valueOf(order));
        if (!answer.equals(InsistentModel.CONFIRMED)) {
          time.pass(USER_THINKING);
          answer = cashier.chat(order, "Please try again.");
        }
        confirmed.set(order, answer.equals(InsistentModel.CONFIRMED));
        cashier.evictChatMemory(order);
        progress.run();
      }
    }
    Charges charges = service.finish();
    return new PaymentRun(
        scenario,
        arm,
        count(payments, order -> charges.of(order) == 1 && confirmed.get(order)),
        count(payments, order -> charges.of(order) > 1),
        count(payments, order -> charges.of(order) == 0),
        count(payments, order -> charges.of(order) == 1 && !confirmed.get(order)),
        count(payments, order -> charges.of(order) == 0 && confirmed.get(order)),
        scope.map(covered -> covered.ledger().unknown().size()).orElse(0));
  }

  static int count(int orders, IntPredicate condition) {
    return (int) IntStream.range(0, orders).filter(condition).count();
  }
}
