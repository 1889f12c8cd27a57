package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that give a tool the same values are one effect, however a model spells them. */
class SameEffectTest {
  private static final boolean HAS_DEFAULTS =
      Stream.of(P.class.getMethods()).anyMatch(method -> method.getName().equals("defaultValue"));

  static final class Till {
    final List<Object> received = new ArrayList<>();
    boolean losesReplies;

    @Tool
    String text(String id) throws IOException {
      return take(id);
    }

    @Tool
    String number(long id) throws IOException {
      return take(id);
    }

    @Tool
    String uuid(UUID id) throws IOException {
      return take(id);
    }

    @Tool
    String set(Set<String> id) throws IOException {
      return take(id);
    }

    @Tool
    String list(List<String> id) throws IOException {
      return take(id);
    }

    @Tool
    String nested(Order id) throws IOException {
      return take(id);
    }

    private String take(Object id) throws IOException {
      received.add(id);
      if (losesReplies) {
        throw new SocketTimeoutException();
      }
      return "paid";
    }
  }

  record Order(String number) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      text   | `1`            | 1              | 1
      text   | `true`         | true           | 1
      text   | `1.5`          | 1.5            | 1
      text   | `1`            | 1.0            | 2
      text   | `7`            | `007`          | 2
      number | 7              | `7`            | 1
      set    | [`a`,`b`]      | [`b`,`a`,`a`]  | 1
      set    | [`a`,`b`]      | [`a`]          | 2
      list   | [`a`,`b`]      | [`b`,`a`]      | 2
      list   | [`1`]          | [1]            | 1
      nested | {`number`:`1`} | {`number`:1}   | 1
      uuid   | `123e4567-e89b-12d3-a456-426614174000` | `123E4567-E89B-12D3-A456-426614174000` | 1
      """)
  void aResendIsKnownByWhatTheMethodReceives(String tool, String first, String second, int runs) {
    for (String settings :
        List.of("key: id", "key: id, check: false, normalize: false", "effect: write")) {
      Till till = new Till();
      till.losesReplies = !settings.contains("key");
      Rig rig =
          new Rig("tools: {%s: {%s}}".formatted(tool, settings))
              .with(service -> service.tools(till));
      rig.agent.calls(tool, "{`id`:" + first + "}").calls(tool, "{`id`:" + second + "}");

      rig.ask("Pay");

      assertThat(till.received).as(settings).hasSize(runs).doesNotHaveDuplicates();
    }
  }

  @Test
  void aNumberAndItsTextAreOneKeyWhereNothingIsNormalized() {
    Rig rig = new Rig("tools: {pay: {key: [id, part], check: false, normalize: false}}");
    FakeTool pay = rig.tool("pay", "id", "part?");
    rig.agent.calls("pay", "{`id`:`7`}").calls("pay", "{`id`:7,`part`:``}");

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(1);
  }

  static final class Exchange {
    final List<String> paid = new ArrayList<>();

    @Tool
    String pay(
        @P(value = "The currency", defaultValue = "EUR") String currency,
        @P(value = "The amount", defaultValue = "5") int amount) {
      paid.add(amount + " " + currency);
      return "paid";
    }
  }

  @Test
  void aDefaultThatIsSpeltOutIsTheSameKey() {
    assumeTrue(HAS_DEFAULTS);
    Exchange exchange = new Exchange();
    Rig rig =
        new Rig("tools: {pay: {key: [currency, amount]}}").with(service -> service.tools(exchange));
    rig.agent
        .calls("pay", "{`amount`:5}")
        .calls("pay", "{`currency`:`EUR`}")
        .calls("pay", "{`amount`:5,`currency`:`USD`}");

    rig.ask("Pay");

    assertThat(exchange.paid).containsExactly("5 EUR", "5 USD");
  }

  @Test
  void aRepairCannotRepeatAWriteBySpellingOutItsDefaults() {
    assumeTrue(HAS_DEFAULTS);
    Exchange exchange = new Exchange();
    Rig rig =
        new Rig("tools: {pay: {effect: write}, ship: {effect: read, may-call: pay}}")
            .with(service -> service.tools(exchange));
    rig.tool("ship").fails(new IllegalStateException("Unpaid"));
    rig.agent.calls("pay", "{}").calls("ship", "{}");
    rig.repairer.calls("pay", "{`amount`:5,`currency`:`EUR`}");

    rig.ask("Pay 5 EUR and ship");

    assertThat(exchange.paid).containsExactly("5 EUR");
    assertThat(rig.refusals()).anyMatch(reason -> reason.contains("may have run already"));
  }

  @ParameterizedTest
  @CsvSource({"5.0, false", "500, true"})
  void aRepeatIsToldIfItsOptionalArgumentsWereNotTheOnesThatRan(String amount, boolean differs) {
    Rig rig = new Rig("tools: {refund: {key: id}}");
    FakeTool refund = rig.tool("refund", "id", "amount?:number");
    rig.agent
        .calls("refund", "{`id`:`A`,`amount`:5}")
        .calls("refund", "{`id`:`A`,`amount`:" + amount + "}");

    rig.ask("Refund");

    assertThat(refund.runs).hasSize(1);
    assertThat(rig.told()).contains("already taken effect");
    assertThat(rig.told().contains("other optional arguments")).isEqualTo(differs);
  }
}
