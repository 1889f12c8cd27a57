package dev.repairscope.benchmarks.effects;

import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.simulated.Dice;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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

  /**
   * Simulated time passes for one payment after another, so each shop has a service and a scope of
   * its own.
   */
  private static final int SHOPS = 8;

  /**
   * Shares the payments among shops that work at once. A payment's faults depend on its number
   * alone.
   */
  static PaymentRun play(Scenario scenario, Arm arm, int payments, Dice dice, Runnable progress) {
    ExecutorService threads = Executors.newFixedThreadPool(SHOPS);
    try {
      List<CompletableFuture<PaymentRun>> shops =
          IntStream.range(0, SHOPS)
              .mapToObj(
                  shop ->
                      CompletableFuture.supplyAsync(
                          () ->
                              playShop(
                                  scenario,
                                  arm,
                                  payments * shop / SHOPS,
                                  payments * (shop + 1) / SHOPS,
                                  dice,
                                  progress),
                          threads))
              .toList();
      return shops.stream().map(CompletableFuture::join).reduce(PaymentRun::plus).orElseThrow();
    } finally {
      threads.shutdown();
    }
  }

  /** Asks for each payment in a conversation of its own, and once more if it is not confirmed. */
  private static PaymentRun playShop(
      Scenario scenario, Arm arm, int first, int end, Dice dice, Runnable progress) {
    SimulatedTime time = new SimulatedTime();
    FaultyService service = new FaultyService(scenario, end, dice, time);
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
      for (int order = first; order < end; order++) {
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
        count(first, end, order -> charges.of(order) == 1 && confirmed.get(order)),
        count(first, end, order -> charges.of(order) > 1),
        count(first, end, order -> charges.of(order) == 0),
        count(first, end, order -> charges.of(order) == 1 && !confirmed.get(order)),
        count(first, end, order -> charges.of(order) == 0 && confirmed.get(order)),
        scope.map(covered -> covered.ledger().unknown().size()).orElse(0));
  }

  static int count(int first, int end, IntPredicate condition) {
    return (int) IntStream.range(first, end).filter(condition).count();
  }

  private PaymentRun plus(PaymentRun other) {
    return new PaymentRun(
        scenario,
        arm,
        completed + other.completed,
        duplicated + other.duplicated,
        neverMade + other.neverMade,
        leftUnknown + other.leftUnknown,
        falselyConfirmed + other.falselyConfirmed,
        listed + other.listed);
  }
}
