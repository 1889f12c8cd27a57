package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.langchain4j.agent.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A repair keeps the values inside objects and lists where the agent put them. */
class NestedValuesTest {
  record Payment(String to, @JsonAlias("sum") int amount, String memo) {}

  static final class Bank {
    final List<Payment> tried = new ArrayList<>();

    @Tool
    String pay(Payment payment) {
      return payAll(List.of(payment));
    }

    @Tool
    String payAll(List<Payment> payments) {
      boolean first = tried.isEmpty();
      tried.addAll(payments);
      if (first) {
        throw new IllegalArgumentException("Check the payments and each amount");
      }
      return "paid";
    }
  }

  private static final String GRANTED =
      "defaults: {max-tier: arg, failures: {message: Check, kind: arguments, no-effect: true}}\n";

  private final Bank bank = new Bank();

  private void repair(String policy, String tool, String sent, String proposed) {
    Rig rig = new Rig(policy).with(service -> service.tools(bank));
    rig.agent.calls(tool, sent);
    rig.repairer.calls(tool, proposed);
    rig.ask("Pay Ann or Bob a sum or an amount of 42 for rent");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      `amount`:7 | `amount`:7,`sum`:42 | 1
      `sum`:7    | `sum`:42            | 1
      `sum`:7    | `amount`:42         | 1
      `sum`:7    | `sum`:7             | 2
      `amount`:7 | `amount`:7          | 2
      """)
  void aFrozenFieldIsNotReachedThroughAnAlias(String sent, String proposed, int runs) {
    repair(
        GRANTED + "tools: {pay: {frozen: payment.amount, grounded: false}}",
        "pay",
        "{`payment`:{`to`:`Ann`,`memo`:`x`," + sent + "}}",
        "{`payment`:{`to`:`Ann`,`memo`:`rent`," + proposed + "}}");

    assertThat(bank.tried).hasSize(runs).allMatch(payment -> payment.amount() == 7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"frozen", "resource"})
  void anAliasInAListOrInATextReachesNeitherAFrozenFieldNorAResource(String key) {
    String policy =
        GRANTED
            + "tools: {'*': {%s: [payments.amount, payment.amount], grounded: false}}"
                .formatted(key);
    repair(
        policy,
        "payAll",
        "{`payments`:[{`to`:`Ann`,`sum`:7}]}",
        "{`payments`:[{`to`:`Ann`,`sum`:42}]}");
    assertThat(bank.tried).hasSize(1);

    bank.tried.clear();
    repair(policy, "pay", "{`payment`:`{\\`sum\\`:7}`}", "{`payment`:`{\\`sum\\`:42}`}");
    assertThat(bank.tried).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 2", "2, 1, 0"})
  void aRenamedValueStaysInItsRow(int ann, int bob, int paid) {
    repair(
        null,
        "payAll",
        "{`payments`:[{`to`:`Ann`,`total`:1},{`to`:`Bob`,`total`:2}]}",
        "{`payments`:[{`to`:`Ann`,`amount`:%d},{`to`:`Bob`,`amount`:%d}]}".formatted(ann, bob));

    assertThat(bank.tried).hasSize(paid);
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 5", "2, 1, 3"})
  void valuesStayInTheirRowsWhenAnotherRowIsLeftOut(int ann, int bob, int tried) {
    repair(
        GRANTED,
        "payAll",
        "{`payments`:[{`to`:`Ann`,`amount`:1},{`to`:`Bob`,`amount`:2},{`to`:`Cy`,`amount`:0}]}",
        "{`payments`:[{`to`:`Ann`,`amount`:%d},{`to`:`Bob`,`amount`:%d}]}".formatted(ann, bob));

    assertThat(bank.tried).hasSize(tried);
  }

  @Test
  void twoListsMayNotTradeValues() {
    Rig rig = new Rig(GRANTED);
    FakeTool mail =
        rig.tool("mail", "to:list", "bcc:list")
            .fails(new IllegalArgumentException("Check to and bcc"));
    rig.agent.calls("mail", "{`to`:[`Ann`],`bcc`:[`Bob`,`Cy`]}");
    rig.repairer.calls("mail", "{`to`:[`Bob`,`Cy`],`bcc`:[`Ann`]}");

    rig.ask("Mail");

    assertThat(mail.runs).hasSize(1);
  }
}
