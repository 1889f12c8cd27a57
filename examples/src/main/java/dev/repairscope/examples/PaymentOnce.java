package dev.repairscope.examples;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A payment goes through but its answer is lost. After a restart the model asks for it again, with
 * a memo added.
 */
public final class PaymentOnce {
  private static final String POLICY =
      """
      tools:
        getPayment: {effect: read}
        pay:
          effect: write
          key: [orderId]
          once-per: application
          verify:
            call: getPayment
            arguments: {orderId: '${args.orderId}'}
            done: 'is paid'
            not-done: 'No payment'
            settle: 1s
      """;

  private PaymentOnce() {}

  interface Assistant {
    String chat(String request);
  }

  /** It pays whatever it is sent, and loses its first answer. */
  static final class Bank {
    private final List<String> payments = new ArrayList<>();

    @Tool("Pays for an order")
    String pay(
        String orderId, int euros, @P(value = "A note", required = false) @Nullable String memo)
        throws IOException {
      payments.add(orderId);
      if (payments.size() == 1) {
        throw new SocketTimeoutException("Read timed out");
      }
      return "Paid " + euros + " euros";
    }

    @Tool("Looks up the payment of an order")
    String getPayment(String orderId) {
      return payments.contains(orderId) ? orderId + " is paid" : "No payment for " + orderId;
    }
  }

  public static void main(String[] arguments) throws IOException {
    Bank bank = new Bank();
    Path ledger = Files.createTempFile("ledger", ".db");
    try {
      runApplication(bank, ledger, "{`orderId`: `ORD-7`, `euros`: 40}");
      System.out.println("The application restarts.");
      runApplication(bank, ledger, "{`orderId`: `ORD-7`, `euros`: 40, `memo`: `again`}");
    } finally {
      Files.delete(ledger);
    }
    System.out.println("Payments that the bank made: " + bank.payments);
  }

  private static void runApplication(Bank bank, Path ledger, String payment) {
    ScriptedModel script = new ScriptedModel().calls("pay", payment).says("ORD-7 is paid.");
    RepairScope scope =
        RepairScope.builder()
            .policy(Policy.parse(POLICY))
            .ledger(JdbcLedger.embedded(ledger))
            .listener(new Narrator())
            .build();
    Assistant assistant =
        scope
            .aiServices(Assistant.class)
            .chatModel(ExampleModel.orScripted(script))
            .tools(bank)
            .build();

    System.out.println(assistant.chat("Pay 40 euros for order ORD-7."));
  }
}
