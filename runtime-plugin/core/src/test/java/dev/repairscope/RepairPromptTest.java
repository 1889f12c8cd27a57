package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolSpecification;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What the repair model is shown and told. */
class RepairPromptTest {
  private static final String BOOKING =
      "tools: {'get*': {effect: read}, book: {max-tier: full, may-call: pay, failures: {message: '.', no-effect: true}}}";

  @Test
  void theRulesThatBearOnTheCallAreShown() {
    String chatter =
        IntStream.range(0, 200)
            .mapToObj(n -> "Greet warmly in dialect " + (n + 100) + ".\n")
            .collect(Collectors.joining());
    Rig rig =
        new Rig(BOOKING)
            .with(
                service ->
                    service.systemMessageProvider(
                        id -> chatter + "Gold members get two bags free.\n" + chatter));
    rig.tool("book", "bag:number").fails(new IllegalStateException("unpaid"));
    rig.agent.calls("book", "{`bag`:2}");

    rig.ask("Book");

    assertThat(rig.repairPrompt())
        .contains("Gold members get two bags free.")
        .hasSizeLessThan(2_500);
  }

  @Test
  void theNearestReadsAreOfferedThoughNoneHasRun() {
    Rig rig = new Rig(BOOKING);
    IntStream.range(0, 30).forEach(n -> rig.tool("getAb" + (char) ('A' + n % 26) + n));
    rig.tool("getNearestAirport", "city").returns("OSL");
    rig.tool("cancel");
    FakeTool book = rig.tool("book", "airport").fails(new IllegalStateException("That is a city"));
    rig.agent.calls("book", "{`airport`:`Oslo`}");
    rig.repairer.calls("getNearestAirport", "{`city`:`Oslo`}").calls("book", "{`airport`:`OSL`}");

    rig.ask("Fly to Oslo");

    assertThat(rig.repairer.lastRequest().toolSpecifications())
        .extracting(ToolSpecification::name)
        .hasSize(10)
        .doesNotContain("cancel");
    assertThat(book.runs).hasSize(2);
  }

  @Test
  void theAgentsOwnRepeatIsNotListedAsBarred() {
    Rig rig = new Rig(BOOKING);
    rig.tool("book", "seat").returns("booked").fails(new IllegalStateException("unpaid"));
    rig.agent.calls("book", "{`seat`:`1A`}").calls("book", "{`seat`:`1A`}");
    rig.repairer.calls("decline", "{}");

    rig.ask("Book");

    assertThat(rig.repairPrompt()).contains("Failed call: book").doesNotContain("Do not repeat");
  }

  @InEveryMode
  void aRefusedModelIsToldWhyAndRepliesOnceMore(Mode mode) {
    Rig rig = new Rig(mode, "protect: .env\n" + BOOKING);
    rig.tool("pay", "order");
    FakeTool book =
        rig.tool("book", "seat", "file").fails(new IllegalStateException("Taken, but 2B is free"));
    rig.agent.calls("pay", "{`order`:`A`}").calls("book", "{`seat`:`1A`,`file`:`t.pdf`}");
    rig.repairer
        .calls("book", "{`seat`:`9Z`,`file`:`t.pdf`}")
        .calls("book", "{`seat`:`2B`,`file`:`t.pdf`}");

    rig.ask("Book");

    assertThat(rig.repairPrompt())
        .contains(
            "Do not repeat: pay {\"order\":\"A\"}",
            "You may write to \"t.pdf\"",
            "Never write to \".env\"");
    assertThat(rig.repairer.lastRequest().messages().get(3).toString())
        .contains("seat is not grounded");
    assertThat(book.runs).hasSize(2);
  }

  @Test
  void thereIsOnlyOneMoreReplyAndOnlyWithinTheBudget() {
    for (int cap : List.of(1, 5)) {
      Rig rig = new Rig("budget: {repair-calls: " + cap + "}\n" + BOOKING);
      rig.tool("book", "seat").fails(new IllegalStateException("Taken"));
      rig.agent.calls("book", "{`seat`:`1A`}");
      rig.repairer.alwaysCalls("book", "{`seat`:`9Z`}");

      rig.ask("Book");

      assertThat(rig.repairCalls()).isEqualTo(Math.min(cap, 2));
      assertThat(rig.told()).isEqualTo("Taken");
    }
  }

  @Test
  void theLineToEditIsShownAndGroundsTheEditHoweverLongTheFileIs() {
    for (int lines : List.of(200, 15_000)) {
      String file =
          IntStream.range(0, lines)
              .mapToObj(n -> "setting" + n + " = enabled\n")
              .collect(Collectors.joining());
      Rig rig =
          new Rig(
              "tools: {read: {effect: read}, edit: {max-tier: full, failures: {message: '.', no-effect: true}}}");
      rig.tool("read", "path").returns(file);
      FakeTool edit =
          rig.tool("edit", "path", "oldText", "newText")
              .fails(new IllegalStateException("No match"));
      String call = "{`path`:`f`,`oldText`:`setting%1$d = %2$s`,`newText`:`setting%1$d = off`}";
      rig.agent.calls("edit", call.formatted(lines / 2, "on"));
      rig.repairer
          .calls("read", "{`path`:`f`}")
          .calls("edit", call.formatted(lines / 2, "enabled"));

      rig.ask("Edit");

      assertThat(rig.repairer.lastRequest().messages().get(3).toString())
          .contains("setting" + lines / 2 + " = enabled")
          .hasSizeLessThan(4_500);
      assertThat(edit.runs).hasSize(2);
    }
  }

  @Test
  void aProhibitionIsShownThoughItSharesNoWordWithTheFailure() {
    String chatter =
        IntStream.range(0, 100)
            .mapToObj(n -> "Wing " + n + " has a seat by the lift.\n")
            .collect(Collectors.joining());
    Rig rig =
        new Rig(BOOKING)
            .with(
                service ->
                    service.systemMessageProvider(
                        id -> chatter + "Never substitute anything.\n" + chatter));
    rig.tool("book", "seat").fails(new IllegalStateException("21 is taken"));
    rig.agent.calls("book", "{`seat`:`21`}");

    rig.ask("Book");

    assertThat(rig.repairPrompt()).contains("Never substitute anything.", "Wing 21 ");
  }
}
