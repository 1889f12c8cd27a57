package dev.repairscope.workflow;

import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a service's transformer hides reaches no model through a saved workflow. */
class HiddenTextTest {
  private static final String SSN = "078051120";
  private static final String CARD = "4111111111111111";
  private static final String FILE = "{call: file, args: {form: 'SSN:\n\n${customer.ssn}'}}";

  static final class Office {
    record Customer(String name, String ssn) {}

    final List<String> filed = new ArrayList<>();

    @Tool
    @ToolEffect(Effect.READ)
    Customer customer() {
      return new Customer("Jane", SSN);
    }

    @Tool
    Customer register() {
      return customer();
    }

    @Tool
    String file(String form) {
      filed.add(form);
      return "filed";
    }

    @Tool
    String send(String form) {
      if (!filed.isEmpty()) {
        throw Shop.refused();
      }
      return "sent";
    }
  }

  @TempDir Path folder;
  private final Office office = new Office();

  private DropIn running(String... steps) throws IOException {
    String workflow =
        "name: apply\ninputs: {}\nsteps: [{call: customer, as: customer}, %s]"
            .formatted(String.join(", ", steps));
    DropIn agent =
        new DropIn(folder, office)
            .saving("apply.yaml", workflow)
            .under(Rig.REFUSALS + "tools: {send: {max-tier: full}}");
    agent.settings =
        service ->
            service.chatRequestTransformer(
                request ->
                    request.toBuilder()
                        .messages(request.messages().stream().map(HiddenTextTest::hide).toList())
                        .build());
    agent.model.calls("apply", "{}");
    return agent;
  }

  /** Goes by a message's role, its tool's name and the form of its text. */
  private static ChatMessage hide(ChatMessage message) {
    if (message instanceof ToolExecutionResultMessage result
        && List.of("customer", "register").contains(result.toolName())) {
      return ToolExecutionResultMessage.from(
          result.id(), result.toolName(), result.text().replaceAll(json("`ssn` ?: ?`\\d+`"), ""));
    }
    return message instanceof UserMessage user
        ? UserMessage.from(user.singleText().replaceAll("\\b\\d{16}\\b", "#"))
        : message;
  }

  @ParameterizedTest
  @EnumSource
  void aQuestionHasOnlyWhatTheAgentMaySee(Mode mode) throws IOException {
    DropIn agent =
        running(
            "{ask: 'May ${customer.name} of ${customer.ssn} apply?', type: boolean, as: may}",
            FILE);
    agent.model.says("true");

    agent.chat(mode, "jane", "Apply with card\n" + CARD);

    assertThat(office.filed).singleElement().asString().contains(SSN);
    assertThat(agent.model.requests().toString())
        .contains("May Jane of *** apply?")
        .doesNotContain(SSN, CARD);
  }

  @Test
  void theTransformerGetsTheRequestOfAQuestion() throws IOException {
    DropIn agent = running("{ask: 'Is it so?', type: boolean, as: so}");
    agent.settings =
        service ->
            service.chatRequestTransformer(
                request ->
                    request.toBuilder()
                        .parameters(
                            request
                                .parameters()
                                .overrideWith(
                                    ChatRequestParameters.builder().modelName("private").build()))
                        .build());
    agent.model.says("true");

    agent.chat("Apply");

    assertThat(agent.model.requests())
        .hasSize(3)
        .allMatch(request -> "private".equals(request.modelName()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{call: send, args: {form: '${customer}'}}",
        "{set: {copy: '${customer.ssn}'}}, {call: send, args: {form: '${copy}'}}",
        "{for: item, in: '[customer.name, customer.ssn]', do: [{call: send, args: {form: '${item}'}}]}",
        "{check: 'false', message: 'No ${customer.ssn}'}",
        "{call: register}, {call: send, args: {form: empty}}"
      })
  void neitherAPatchsPromptNorTheAccountOfAStopHasIt(String failing) throws IOException {
    DropIn agent = running(FILE, failing);

    agent.chat("Apply with card\n" + CARD);

    assertThat(agent.told()).startsWith("The workflow stopped.").contains("file {");
    assertThat(agent.model.requests()).hasSize(3).asString().doesNotContain(SSN, CARD);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{call: register}", "{answer: 'Jane has ${customer.ssn}'}"})
  void theAnswerHasOnlyWhatTheAgentMaySee(String last) throws IOException {
    DropIn agent = running(last);

    agent.chat("Apply");

    assertThat(agent.told()).contains("Jane").doesNotContain(SSN);
  }
}
