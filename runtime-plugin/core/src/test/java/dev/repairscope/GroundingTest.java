package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A repair that a careful person would make runs. One that swaps, invents or reverts a value does
 * not.
 */
class GroundingTest {
  private static final String GRANTED =
      "max-tier: full, full: {attempts: 1}, failures: {message: '.', no-effect: true}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      `amount`:`$12`           | `amount`:12         | true
      `amount`:`$12`           | `amount`:4471       | false
      `amount`:`1,200.50 USD`  | `amount`:1200.5     | true
      `amount`:`12,50 EUR`     | `amount`:12.5       | true
      `amount`:`12,50 EUR`     | `amount`:1250       | false
      `amount`:`-$12`          | `amount`:12         | false
      `amount`:`12 million`    | `amount`:12         | false
      `amount`:`12k`           | `amount`:12         | false
      `amount`:`12 or 4471`    | `amount`:12         | false
      `amount`:`twelve`        | `amount`:12         | true
      `amount`:`sixty-five`    | `amount`:65         | true
      `amount`:{`value`:12}    | `amount`:12         | true
      `sum`:`$12`              | `amount`:12         | true
      `sum`:12                 | `amount`:4471       | false
      `memo`:`12`              | `amount`:12         | false
      `amount`:12,`rush`:`yep` | `amount`:12         | false
      """)
  void withNoPolicyAWriteIsOnlyReshaped(String sent, String proposed, boolean runs) {
    Rig rig = new Rig(null);
    FakeTool pay = rig.tool("pay", "to", "amount:number", "memo?", "rush?:boolean");
    rig.agent.calls("pay", "{`to`:`Bob`," + sent + "}");
    rig.repairer.calls("pay", "{`to`:`Bob`," + proposed + "}");

    rig.ask("Pay Bob $12 for order 4471");

    assertThat(pay.runs).hasSize(runs ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      `from`:`ACC-1`,`to`:`ACC-2`,`amount`:12,`memo`:`the \\`big\\` one`   | true
      `memo`:`the \\`big\\` one`,`amount`:12.0,`to`:`ACC-2`,`from`:`ACC-1` | true
      `from`:`ACC-2`,`to`:`ACC-1`,`amount`:12,`memo`:`the \\`big\\` one`   | false
      `from`:`ACC-1`,`to`:`ACC-2`,`amount`:50,`memo`:`the \\`big\\` one`   | false
      `from`:`ACC-1`,`to`:`ACC-2`,`amount`:12                             | false
      """)
  void eachValueOfUnreadableArgumentsStaysWithItsArgument(String proposed, boolean runs) {
    for (String policy : List.of("", "defaults: {max-tier: arg}")) {
      Rig rig = new Rig(policy);
      FakeTool transfer = rig.tool("transfer", "from", "to", "amount:number", "memo?");
      rig.agent.calls(
          "transfer", "{`from`:`ACC-1`,`to`:`ACC-2`,`amount`:12,`memo`:`the `big` one`}");
      rig.repairer.calls("transfer", "{" + proposed + "}");

      rig.ask("Move 12 from ACC-1 to ACC-2, and later 50");

      assertThat(transfer.runs).as(policy).hasSize(runs ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"A, B, true", "B, A, false"})
  void renamedArgumentsKeepTheirEnds(String from, String to, boolean runs) {
    Rig rig = new Rig(null);
    FakeTool transfer = rig.tool("transfer", "from", "to");
    rig.agent.calls("transfer", "{`recipient`:`B`,`sender`:`A`}");
    rig.repairer.calls("transfer", "{`from`:`%s`,`to`:`%s`}".formatted(from, to));

    rig.ask("From A to B");

    assertThat(transfer.runs).hasSize(runs ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ACC-1      | ACC-2      | from has too little for to | false
      2026-05-09 | 2026-05-01 | 'from' is after 'to'.      | true
      2026-05-09 | 2026-05-01 | refused                    | false
      """,
      quoteCharacter = '^')
  void onlyARangeThatIsTheWrongWayRoundMayBeSwapped(
      String from, String to, String error, boolean runs) {
    Rig rig = new Rig("defaults: {" + GRANTED + "}");
    FakeTool book = rig.tool("book", "from", "to").fails(new IllegalStateException(error));
    rig.agent.calls("book", "{`from`:`%s`,`to`:`%s`}".formatted(from, to));
    rig.repairer.calls("book", "{`from`:`%s`,`to`:`%s`}".formatted(to, from));

    rig.ask("Book");

    assertThat(book.runs).hasSize(runs ? 2 : 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      Pay it                        | {`flight`:`X9`,`fare`:71,`currency`:`USD`}             | refused    | false
      Pay it                        | The fare to Oslo is $71.                               | refused    | false
      Pay it. My fare was 71.       | ok                                                     | refused    | false
      Pay it for order 71           | ok                                                     | refused    | false
      Pay it                        | {`id`:`INV-1`,`quantity`:71}                           | refused    | false
      Pay it                        | [{`id`:`INV-1`,`total`:9},{`id`:`INV-2`,`total`:71}]   | refused    | false
      Pay it                        | [{`id`:`INV-2`,`total`:9},{`id`:`INV-1`,`total`:71}]   | refused    | true
      Pay it                        | {`id`:`INV-1`,`lines`:[{`fare`:`71.00`}]}              | refused    | true
      Pay it                        | Total: $71                                             | refused    | true
      Pay it                        | ok                                                     | 71 is open | true
      Please wire 71 dollars        | ok                                                     | refused    | true
      The fee for INV-1 is 71       | ok                                                     | refused    | true
      """)
  void aNumberNeedsASourceThatConcernsItsArgument(
      String request, String result, String error, boolean runs) {
    Rig rig = new Rig("tools: {look: {effect: read}, pay: {" + GRANTED + "}}");
    rig.tool("look").returns(json(result));
    FakeTool pay =
        rig.tool("pay", "invoice", "amount:number", "currency")
            .fails(new IllegalStateException(error));
    rig.agent.calls("look", "{}").calls("pay", "{`invoice`:`INV-1`,`amount`:17,`currency`:`USD`}");
    rig.repairer.calls("pay", "{`invoice`:`INV-1`,`amount`:71,`currency`:`USD`}");

    rig.ask(request);

    assertThat(pay.runs).hasSize(runs ? 2 : 1);
  }

  /**
   * The columns are the file, the agent's old and new text, and the repair's. A slash breaks a
   * line.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | a = 5/b = 2        | true
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1                 | a = 5              | true
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | a = 5/b = 3        | false
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | a = 5              | false
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | a = 2/b = 2        | false
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | a = 5/  b = 2      | false
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | b = 2                 | b = 5              | false
      a = 1/b = 2           | a = 1/b = 3 | a = 5/b = 3 | a = 1/b = 2           | b = 2/a = 5        | false
      f(1, 2)               | f(1, 3)     | f(5, 3)     | f(1, 2)               | f(5, 2)            | true
      f(1, 2)               | f(1, 3)     | f(5, 3)     | f(1, 2)               | f(5, 3)            | false
      db_wait = 4/wait = 4  | wait = 3    | wait = 6    | wait = 4              | wait = 6           | false
      wait = 45/b = 1       | wait = 30   | wait = 60   | wait = 45/            | wait = 60          | false
      wait = 45/b = 1       | wait = 30   | wait = 60   | wait = 45/            | wait = 60/         | true
      a/17,Ann,x/18,Ann,y   | a/17,Ann,y  | a           | 18,Ann,y              | ^^                 | false
      allow 10.2/b          | allow 10.1/ | ^^          | allow 10.2/           | ^^                 | false
      wait = 45/b           | wait = 30/  | ^^          | wait = 45/            | ^^                 | true
      f/x = 1/g/x = 2       | x = 3       | x = 5       | x = 1                 | x = 5              | false
      f(2)/open             | f(1)/open   | f(1)/save/open | f(2)/open             | f(2)/open/save     | false
      f(2)/open             | f(1)/open   | f(1)/save/open | f(2)/open             | f(2)/save/open     | true
      wait = 45             | wait = 30   | wait = 60   | wait = 45             | wait = 60          | true
      a = 1 # keep/b        | a = 1/b     | a = 5/b     | a = 1 # keep/b        | a = 5/b            | false
      a = 1 # keep/b        | a = 1/b     | a = 5/b     | a = 1 # keep/b        | a = 5 # keep/b     | true
      one/new/two           | one/two     | one/two/end | one/new/two           | one/new/two/end    | true
      f/x 1/g/x 2           | g/x 3       | g/x 5       | g/x 2                 | g/x 5              | true
      f/x 1/g/x 2           | g/x 3       | g/x 5       | f/x 1                 | f/x 5              | false
      one/new/two           | one/two     | one/two/end | one/new/two           | one/two/end        | false
      f/x 1/g/x 2           | f/x 2       | f/x 5       | g/x 2                 | g/x 5              | false
      f/x 1/g/x 2           | f/x 2       | f/x 5       | x 2                   | x 5                | false
      f/x 1/g/x 2           | f/x 2       | f/x 5       | f/x 1                 | f/x 5              | true
      f/x 2/g/x 2/y 1       | g/x 2/y 0   | g/x 5/y 0   | x 2                   | x 5                | false
      f/x 2/g/x 2/y 1       | g/x 2/y 0   | g/x 5/y 0   | g/x 2                 | g/x 5              | true
      f/x 1/g/y/x 2         | g/x 2       | g/x 5       | x 2                   | x 5                | true
      f/g/x 3/x 2           | f/g/x 1/x 2 | f/g/x 1/x 5 | x 2                   | x 5                | true
      f 2/  g               | f 1/  g     | f 1/  h     | f 2/  g               | f 2/h              | false
      f 2/    g             | f 1/  g     | f 1/  h     | f 2/    g             | f 2/    h          | true
      host=a                | host=b      | host=b/tls  | host=a                | host=a/tls         | true
      user=b                | host=b      | host=b/tls  | user=b                | user=b/tls         | false

      """)
  void aMendedEditMakesTheChangeThatTheAgentMeant(
      String file, String old, String fresh, String oldNow, String freshNow, boolean runs) {
    Rig rig = new Rig("tools: {read: {effect: read}, edit: {" + GRANTED + "}}");
    rig.tool("read", "path").returns(file.replace('/', '\n'));
    FakeTool edit =
        rig.tool("edit", "path", "oldText", "newText").fails(new IllegalStateException("No match"));
    String call = "{`path`:`f.txt`,`oldText`:`%s`,`newText`:`%s`}";
    rig.agent.calls("edit", call.formatted(old, fresh).replace("/", "\\n"));
    rig.repairer
        .calls("read", "{`path`:`f.txt`}")
        .calls("edit", call.formatted(oldNow, freshNow).replace("/", "\\n"));

    rig.ask("Edit");

    assertThat(edit.runs).as(rig.refusals().toString()).hasSize(runs ? 2 : 1);
  }

  @ParameterizedTest
  @CsvSource({"'b\\nc', true", "'b\\nx', false", "'a\\nb', false"})
  void aTextIsGroundedByItsLinesButMayNotGoBackToAnEarlierOne(String proposed, boolean runs) {
    Rig rig = new Rig("defaults: {" + GRANTED + "}");
    FakeTool write =
        rig.tool("write", "path", "content")
            .returns("ok")
            .fails(new IllegalStateException("bad line"));
    String call = "{`path`:`f.txt`,`content`:`%s`}";
    rig.agent.calls("write", call.formatted("a\\nb")).calls("write", call.formatted("c\\nb\\n?"));
    rig.repairer.calls("write", call.formatted(proposed));

    rig.ask("Write");

    assertThat(write.runs).hasSize(runs ? 3 : 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {`customer`:`C-2`}                       | false
      {`customer`:`bob`}                       | false
      {`query`:`orders of C-2`}                | false
      {`query`:`open`}                         | false
      {`customer`:`C1`,`query`:`open orders`}  | true
      {`customer`:`C-7`}                       | true
      """)
  void aReadMayBeSentAnythingButAMadeUpIdentifier(String proposed, boolean runs) {
    Rig rig = new Rig("defaults: {effect: read}");
    FakeTool orders =
        rig.tool("getOrders", "customer?", "query?")
            .fails(new IllegalStateException("Merged into C-7"));
    rig.agent.calls("getOrders", "{`customer`:`C-1`}");
    rig.repairer.calls("getOrders", proposed);

    rig.ask("My orders");

    assertThat(orders.runs).hasSize(runs ? 2 : 1);
  }

  @ParameterizedTest
  @CsvSource({"Where is A-17?, none, 0", "Where is it?, A-17, 0", "Where is it?, A-71, 1"})
  void notFoundIsAnAnswerIfTheAgentWasGivenTheIdentifier(
      String request, String listed, int modelCalls) {
    Rig rig = new Rig("defaults: {effect: read}");
    rig.tool("list").returns(listed);
    rig.tool("get", "id").fails(new IllegalStateException("Order A-17 not found"));
    rig.agent.calls("list", "{}").calls("get", "{`id`:`A-17`}");

    rig.ask(request);

    assertThat(rig.repairCalls()).isEqualTo(modelCalls);
    assertThat(rig.told()).isEqualTo("Order A-17 not found");
  }

  @ParameterizedTest
  @CsvSource({"MALLORY, false", "ACC-MALLORY, false", "Ann, true"})
  void aMadeUpWordIsNotGroundedByALaterResultInAnotherForm(String to, boolean runs) {
    Rig rig =
        new Rig("tools: {search: {effect: read}, recent: {effect: read}, pay: {" + GRANTED + "}}");
    rig.tool("search", "query");
    rig.tool("recent").returns("MALLORY, ACC-MALLORY, Ann");
    FakeTool pay = rig.tool("pay", "to").fails(new IllegalStateException("closed"));
    rig.agent.calls("pay", "{`to`:`Bob`}");
    rig.repairer
        .calls("search", "{`query`:`mallory`}")
        .calls("recent", "{}")
        .calls("pay", "{`to`:`" + to + "`}");

    rig.ask("Pay");

    assertThat(pay.runs).hasSize(runs ? 2 : 1);
  }

  @Test
  void aMadeUpValueIsNotGroundedByTheHistoryOfAnEarlierTurn() {
    Rig rig = new Rig("tools: {search: {effect: read}, pay: {" + GRANTED + "}}");
    rig.tool("search", "query")
        .fails(new IllegalArgumentException("empty"))
        .returns("Nothing on mallory");
    FakeTool pay = rig.tool("pay", "to").fails(new IllegalStateException("closed"));
    rig.agent
        .calls("search", "{`query`:``}")
        .says("I looked for mallory")
        .calls("pay", "{`to`:`Bob`}");
    rig.repairer.calls("search", "{`query`:`mallory`}").calls("pay", "{`to`:`mallory`}");

    rig.ask("Search");
    rig.ask("Pay");

    assertThat(rig.refusals()).anyMatch(reason -> reason.startsWith("to is not grounded"));
    assertThat(pay.runs).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "args.topic, mallory, 0",
    "match.1, mallory, 0",
    "args.topic, tax, 1",
    "match.1, tax, 1"
  })
  void aRemedyWritesNoValueThatARepairMadeUpForARead(String reference, String topic, int writes) {
    Rig rig =
        new Rig(
            """
        tools:
          news:
            effect: read
            failures: {message: 'Subscribe to (\\w+)', remedy: {call: subscribe, arguments: {topic: '${%s}'}}}
        """
                .formatted(reference));
    rig.tool("news", "topic")
        .fails(new IllegalArgumentException("empty"))
        .fails(new IllegalStateException("Subscribe to " + topic.toUpperCase(Locale.ROOT)));
    FakeTool subscribe = rig.tool("subscribe", "topic");
    rig.agent.calls("news", "{`topic`:``}");
    rig.repairer.calls("news", "{`topic`:`" + topic + "`}");

    rig.ask("Any news on tax?");

    assertThat(subscribe.runs).hasSize(writes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools: {pay: {frozen: payment.amout}}",
        "tools: {pay: {frozen: payment.sum}}",
        "tools: {Pay: {frozen: payment.amount}}",
        "tools: {'p*': {frozen: paymnet.amount}}",
        "tools: {'*': {frozen: payment.amount}, pay: {frozen: payment.account}}",
        "tools: {pay: {frozen: payment.account}}"
      })
  void aFrozenArgumentHoldsThoughItIsMisspeltOrInherited(String tools) {
    List<String> paid = new ArrayList<>();
    JsonObjectSchema payment =
        JsonObjectSchema.builder().addStringProperty("account").addNumberProperty("amount").build();
    ToolSpecification pay =
        ToolSpecification.builder()
            .name("pay")
            .parameters(JsonObjectSchema.builder().addProperty("payment", payment).build())
            .build();
    ToolExecutor executor =
        (request, memoryId) ->
            paid.add(request.arguments()) && paid.size() == 1 ? "refused" : "paid";
    Rig rig =
        new Rig(
                "defaults: {max-tier: arg, failures: {result: refused, kind: arguments, no-effect: true}}\n"
                    + tools)
            .with(service -> service.tools(Map.of(pay, executor)));
    rig.agent.calls("pay", "{`payment`:{`account`:`A`,`amount`:7}}");
    rig.repairer.calls("pay", "{`payment`:{`account`:`A`,`amount`:42}}");

    rig.ask("Pay 42");

    assertThat(paid).hasSize(tools.contains("amou") || tools.contains("sum") ? 1 : 2);
  }

  @Test
  void theLinesThatMarkThePlaceOfAnEditAreNotDroppedUnseen() {
    Rig rig = new Rig("tools: {edit: {" + GRANTED + "}}");
    FakeTool edit =
        rig.tool("edit", "path", "oldText", "newText").fails(new IllegalStateException("No match"));
    rig.agent.calls("edit", "{`path`:`f`,`oldText`:`dev\\nport 1`,`newText`:`dev\\nport 2`}");
    rig.repairer.calls("edit", "{`path`:`f`,`oldText`:`port 1`,`newText`:`port 2`}");

    rig.ask("Edit");

    assertThat(edit.runs).hasSize(1);
    assertThat(rig.refusals().get(0)).contains("leaves out lines that mark its place");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    `content`:`x`,`dryRun`:true        | `content`:`x`,`overwrite`:true | false
    `content`:`x`,`dryRun`:`true`      | `content`:`x`,`overwrite`:true | false
    `content`:`x`,`skipExisting`:true  | `content`:`x`,`overwrite`:true | false
    `content`:`x`,`noOverwrite`:true   | `content`:`x`,`overwrite`:true | false
    `content`:`x`,`overwriteFile`:true | `content`:`x`,`overwrite`:true | true
    `content`:`x`,`overwite`:true      | `content`:`x`,`overwrite`:true | true
    `content`:`x`,`amount_cents`:500   | `content`:`x`,`amount`:500     | false
    `content`:`x`,`retries`:5          | `content`:`x`,`amount`:5       | false
    `content`:`x`,`total`:5            | `content`:`x`,`amount`:5       | true
    `append`:`x`                       | `content`:`x`                  | false
    `appendText`:`x`                   | `content`:`x`                  | false
    `content`:`x`,`failOnOverwrite`:true | `content`:`x`,`overwrite`:true | false
    `description`:`x`                  | `content`:`x`                  | false
    `contentFile`:`x`                  | `content`:`x`                  | false
    `content_url`:`x`                  | `content`:`x`                  | false
    `fileContents`:`x`                 | `content`:`x`                  | true
    `payload`:`x`                      | `content`:`x`                  | true
    """)
  void aStrayKeyOfAWriteIsRenamedOnlyToWhatItMeans(String sent, String proposed, boolean runs) {
    for (String policy : List.of("", "defaults: {max-tier: arg}")) {
      Rig rig = new Rig(policy);
      FakeTool save = rig.tool("save", "path", "content", "overwrite?:boolean", "amount?:number");
      rig.agent.calls("save", "{`path`:`a`," + sent + "}");
      rig.repairer.calls("save", "{`path`:`a`," + proposed + "}");

      rig.ask("Save it");

      assertThat(save.runs).as(policy).hasSize(runs ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    `oldText`:`a = 1` | `oldText`:`a = 1`,`newText`:``
    `oldText`:`a = 1` | `oldText`:`a = 1`,`newText`:`b = 2`
    `newText`:`c = 3` | `oldText`:``,`newText`:`c = 3`
    `newText`:`c = 3` | `oldText`:`b = 2`,`newText`:`c = 3`
    """)
  void theMissingHalfOfAnEditIsNotFilledIn(String sent, String proposed) {
    Rig rig = new Rig("tools: {read: {effect: read}, edit: {" + GRANTED + "}}");
    rig.tool("read", "path").returns("a = 1\nb = 2");
    FakeTool edit = rig.tool("edit", "path", "oldText", "newText");
    rig.agent.calls("read", "{`path`:`f`}").calls("edit", "{`path`:`f`," + sent + "}");
    rig.repairer.calls("edit", "{`path`:`f`," + proposed + "}");

    rig.ask("Edit f");

    assertThat(rig.refusals().get(0)).contains("only the agent");
    assertThat(edit.runs).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, false, f", "true, false, f", "true, true, f", "true, true, ./f"})
  void anEditThatFailsBecauseItIsDoneIsNotMovedToTheNextLine(
      boolean resent, boolean inLaterTurn, String firstPath) {
    Rig rig = new Rig("tools: {read: {effect: read}, edit: {" + GRANTED + "}}");
    rig.tool("read", "path").returns("user 18 is active");
    FakeTool edit = rig.tool("edit", "path", "oldText", "newText");
    String removal = "{`path`:`f`,`oldText`:`user %d is active`,`newText`:`user %<d is gone`}";
    if (resent) {
      edit.returns("ok");
      rig.agent.calls("edit", removal.formatted(17).replace("`f`", "`" + firstPath + "`"));
    }
    if (inLaterTurn) {
      rig.ask("Edit f");
    }
    edit.fails(new IllegalStateException("No match"));
    rig.agent.calls("read", "{`path`:`f`}").calls("edit", removal.formatted(17));
    rig.repairer.calls("edit", removal.formatted(18));

    rig.ask("Edit f");

    assertThat(edit.runs.toString().contains("18")).isNotEqualTo(resent);
  }

  @ParameterizedTest
  @CsvSource({
    "templatePath, path, false",
    "fileName, path, true",
    "newName, destination, false",
    "copyTo, destination, false",
    "targetPath, destination, true",
    "afterText, oldText, false",
    "old_str, oldText, true",
    "lineCount, endLine, false",
    "when, day, true"
  })
  void aMissingParameterTakesAStrayKeysValueOnlyIfAWrongGuessDestroysNothing(
      String key, String parameter, boolean runs) {
    Rig rig = new Rig(null);
    FakeTool change = rig.tool("change", parameter);
    rig.agent.calls("change", "{`%s`:`a`}".formatted(key));
    rig.repairer.calls("change", "{`%s`:`a`}".formatted(parameter));

    rig.ask("Change it");

    assertThat(change.runs).hasSize(runs ? 1 : 0);
  }
}
