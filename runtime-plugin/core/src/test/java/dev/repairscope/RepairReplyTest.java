package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A repair model must call a tool or decline, and a call in its text is no refusal. */
class RepairReplyTest {
  private static final String FIXED = "{`seat`:`2B`}";
  private static final String AS_TEXT =
      json("I will take the free seat. {`name`: `book`, `arguments`: {`seat`:`2B`}}");

  private Rig rig;
  private FakeTool book;

  private void failToBook(Mode mode) {
    rig =
        new Rig(
            mode,
            "tools: {book: {max-tier: arg, failures: {message: Taken, kind: arguments, no-effect: true}}}");
    book = rig.tool("book", "seat").fails(new IllegalStateException("Taken, but 2B is free"));
    rig.agent.calls("book", "{`seat`:`1A`}");
  }

  @InEveryMode
  void theModelMustCallAToolAndMayDeclineThroughOne(Mode mode) {
    failToBook(mode);
    rig.repairer.calls(call("book", FIXED), call("decline", "{}"));

    rig.ask("Book");

    assertThat(rig.repairer.lastRequest().toolChoice()).isEqualTo(ToolChoice.REQUIRED);
    assertThat(rig.refusals()).containsExactly("the repair model cannot fix this");
    assertThat(book.runs).hasSize(1);
  }

  @Test
  void aToolOfTheAgentThatIsNamedDeclineIsNotShadowed() {
    rig = new Rig("defaults: {max-tier: arg}");
    FakeTool decline = rig.tool("decline", "offer:number");
    rig.agent.calls("decline", "{`offer`:`seven`}");
    rig.repairer.calls("decline", "{`offer`:7}");

    rig.ask("Decline");

    assertThat(decline.runs).hasSize(1);
  }

  @InEveryMode
  void aProviderThatRejectsTheDemandIsAskedWithoutIt(Mode mode) {
    for (RuntimeException rejection :
        List.of(
            new UnsupportedFeatureException("no"),
            new InvalidRequestException("no"),
            new HttpException(400, "no"),
            new IllegalStateException("Invalid tool_choice"))) {
      failToBook(mode);
      rig.repairer
          .replies(
              request -> {
                throw rejection;
              })
          .calls("book", FIXED);

      rig.ask("Book");

      assertThat(rig.repairer.lastRequest().toolChoice()).isEqualTo(ToolChoice.AUTO);
      assertThat(rig.report().repairCalls()).isEqualTo(1);
      assertThat(book.runs).hasSize(2);
    }
  }

  @Test
  void aModelThatIsDownIsNotAskedTwice() {
    failToBook(Mode.SYNC);
    rig.repairer.replies(
        request -> {
          throw new HttpException(503, "down");
        });

    rig.ask("Book");

    assertThat(rig.repairCalls()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<tool_call>\n{`arguments`: {`seat`:`2B`}, `name`: `book`}\n</tool_call>",
        "[{`type`:`function`,`function`:{`name`:`book`,`arguments`:`{\\`seat\\`:\\`2B\\`}`}}]",
        "book {`seat`:`2B`}",
        "book({`seat`:`2B`}), book {`seat`:`2B`}"
      })
  void aCallAsTextRunsOnceTheModelHasBeenToldAndRepeatsIt(String text) {
    failToBook(Mode.SYNC);
    rig.repairer.says(json(text)).says(json(text));

    rig.ask("Book");

    assertThat(rig.repairer.lastRequest().messages().get(3).toString()).contains("written as text");
    assertThat(book.runs).hasSize(2).last().isEqualTo(json(FIXED));
  }

  @Test
  void aCallThatWasOnlyQuotedDoesNotRun() {
    failToBook(Mode.SYNC);
    rig.repairer.says(AS_TEXT).calls("decline", "{}");

    rig.ask("Book");

    assertThat(rig.repairCalls()).isEqualTo(2);
    assertThat(book.runs).hasSize(1);
  }

  @Test
  void aCallAsTextIsHeldToThePermissionAndStillGetsOneMoreReply() {
    failToBook(Mode.SYNC);
    rig.repairer.says(AS_TEXT).says(json("book {`seat`:`9Z`}")).calls("book", FIXED);

    rig.ask("Book");

    assertThat(book.runs).hasSize(2).noneMatch(run -> run.contains("9Z"));
  }

  @Test
  void textThatWasCutOffGetsOneMoreReplyButNeverRuns() {
    failToBook(Mode.SYNC);
    ChatResponse cutOff =
        ChatResponse.builder()
            .aiMessage(AiMessage.from(AS_TEXT + " and then"))
            .finishReason(FinishReason.LENGTH)
            .build();
    rig.repairer.responds(request -> cutOff).responds(request -> cutOff);

    rig.ask("Book");

    assertThat(rig.repairer.lastRequest().messages().get(3).toString()).contains("written as text");
    assertThat(rig.refusals()).last().isEqualTo("the reply was cut off");
    assertThat(book.runs).hasSize(1);
  }

  @Test
  void thePromptEndsByAskingForTheCall() {
    failToBook(Mode.SYNC);
    rig.repairer.calls("book", FIXED);

    rig.ask("Book");

    assertThat(((UserMessage) rig.repairer.lastRequest().messages().get(1)).singleText())
        .endsWith("Call book with them. Write no text.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "I refuse to run {`name`: `book`, `arguments`: {`seat`:`2B`}}",
        "<think>Maybe book {`seat`:`2B`}? No.</think>",
        "book {`seat`:`2B`} would be wrong.",
        "Declined {`name`: `book`, `arguments`: {`seat`:`2B`}}",
        "{`refused`: true} book {`seat`:`2B`}"
      })
  void aWriteAmongOtherWordsNeverRuns(String text) {
    failToBook(Mode.SYNC);
    rig.repairer.says(json(text)).says(json(text));

    rig.ask("Book");

    assertThat(book.runs).hasSize(1);
    assertThat(rig.refusals()).last().asString().contains("only mentioned a write");
  }

  @Test
  void aReadAmongOtherWordsRunsOnceTheModelHasBeenTold() {
    rig = new Rig("tools: {book: {effect: read, failures: {message: Taken, kind: arguments}}}");
    book = rig.tool("book", "seat").fails(new IllegalStateException("Taken, but 2B is free"));
    rig.agent.calls("book", "{`seat`:`1A`}");
    rig.repairer.says(AS_TEXT).says(AS_TEXT);

    rig.ask("Book");

    assertThat(book.runs).hasSize(2);
  }
}
