package dev.repairscope.examples;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;

/** A payment goes through but its answer is lost, and the model asks for it again. */
public final class PaymentOnce {
  private static final String POLICY =
      """
      tools:
        pay:
          effect: write
          frozen: [account, euros]
          failures:
            - {exception: java.net.ConnectException, no-effect: true}
      """;

  private PaymentOnce() {}

  interface Assistant {
    String chat(String request);
  }

  /** It is unreachable once, and then pays but loses its answer. */
  static final class Bank {
    private int attempts;
    private int paid;

    @Tool("Pays an amount to an account")
    String pay(String account, int euros) throws IOException {
      if (++attempts == 1) {
        throw new ConnectException("Connection refused");
      }
      paid += euros;
      if (attempts == 2) {
        throw new SocketTimeoutException("Read timed out");
      }
      return "Paid";
    }
  }

  public static void main(String[] arguments) {
    String payment = "{`account`: `ACC-7`, `euros`: 40}";
    ScriptedModel script =
        new ScriptedModel()
            .calls("pay", payment)
            .calls("pay", payment)
            .says("I could not confirm the payment. Please check with the bank.");
    Bank bank = new Bank();
    RepairScope scope =
        RepairScope.builder().policy(Policy.parse(POLICY)).listener(new Narrator()).build();
    Assistant assistant =
        scope
            .aiServices(Assistant.class)
            .chatModel(ExampleModel.orScripted(script))
            .tools(bank)
            .build();

    System.out.println(assistant.chat("Pay 40 euros to ACC-7."));
    System.out.println("The bank paid " + bank.paid + " euros in all.");
  }
}
