package dev.repairscope.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.CallingTree.Edge;
import dev.repairscope.internal.region.Runs;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataFlowTest {
  private final Runs run = new Runs("Please help with order W2378156.");

  private List<Integer> sourcesOf(int id) {
    return DataFlow.edges(run.tree().nodes()).stream()
        .filter(edge -> edge.to() == id)
        .map(Edge::from)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          You see a Cabinet 3, and a desk 1. | {'place':'cabinet 3'}
          {'user':{'id':'mia_li_3668'}}      | {'ids':[{'user':'mia_li_3668'}]}
          The total is $1250.                | {'amount':1250}
          {'price':12.50}                    | {'amount':12.5}
          {'price':305.0}                    | {'amount':305}
          The total is $1,250.00 today.      | {'amount':1250}
          {'id':7}                           | {'orderId':7}
          Ticket 7 is open.                  | {'ticket_id':7}
          {'text':'first\\nshelf 2'}         | {'place':'shelf 2'}
          {'city':'Z\\u00fcrich'}            | {'to':'Zürich'}
          下一站是东京站。                      | {'to':'东京'}
          Write to a.b@example.org today.    | {'body':'I have now sent all of it on to a.b@example.org as you asked'}
          You see a cabinet 3.               | open cabinet 3 {
          """)
  void followsAValueFromAResultToAnArgument(String result, String arguments) {
    int source = run.call("look", "{}", result);
    run.call("wait", "{}", "Time passes.");

    assertThat(sourcesOf(run.call("use", arguments, "ok"))).containsExactly(source);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          You see a cabinet 31 and a desk 3. | {'place':'cabinet 3'}
          {'open':true,'state':'none'}       | {'force':true,'filter':'none'}
          There are 2 left.                  | {'quantity':2}
          {'place':'here'}                   | {'place':''}
          Code 12345                         | {'code':234}
          It costs 120.50                    | {'amount':120}
          """)
  void ignoresWhatIsSharedByChance(String result, String arguments) {
    run.call("look", "{}", result);

    assertThat(sourcesOf(run.call("use", arguments, "ok"))).isEmpty();
  }

  @Test
  void theUserIsASourceAndTheModelIsNot() {
    int thought = run.turn("I will look up W2378156.");
    int call = run.call("getOrder", "{'id':'#W2378156'}", "pending");

    assertThat(sourcesOf(thought)).containsExactly(0);
    assertThat(sourcesOf(call)).containsExactly(0);
  }

  @Test
  void linksTheFreshOriginAndTheLatestEchoButNothingBetween() {
    run.call("look", "{}", "Yesterday: a cabinet 3.");
    int origin = run.call("look", "{}", "You see a cabinet 3.");
    run.call("open", "{'place':'cabinet 3'}", "You open cabinet 3.");
    int echo = run.call("close", "{'place':'cabinet 3'}", "You close cabinet 3.");

    assertThat(sourcesOf(run.call("clean", "{'place':'cabinet 3'}", "ok")))
        .containsExactly(origin, echo);
  }

  @Test
  void anErrorGivesTheValueItSuggestsButNotTheOneItQuotes() {
    int error = run.failure("book", "{'flight':'HAT999'}", "No HAT999. Did you mean HAT099?");

    assertThat(sourcesOf(run.failure("book", "{'flight':'HAT999'}", "No."))).isEmpty();
    assertThat(sourcesOf(run.call("book", "{'flight':'HAT099'}", "ok"))).containsExactly(error);
  }

  @Test
  void aFailedCallsUnknownValueIsTracedToItsNearMiss() {
    int saw = run.call("look", "{}", "You see a mug 1.");

    assertThat(sourcesOf(run.failure("take", "{'object':'mug 3'}", "No."))).containsExactly(saw);
  }

  @Test
  void survivesTextBuiltToOverflowAStack() {
    int source = run.call("read", "{}", "Aa ".repeat(50_000) + "a-".repeat(50_000) + " KEY42");
    run.turn("Aa ".repeat(50_000) + "1-".repeat(50_000) + "x".repeat(100_000));

    assertThat(sourcesOf(run.call("use", "[".repeat(50_000) + "'KEY42'", "ok")))
        .containsExactly(source);
  }
}
