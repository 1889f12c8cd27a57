package dev.repairscope.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.UntypedAgent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.repairscope.Approver;
import dev.repairscope.PolicyException;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.agentic.AgenticRepair;
import dev.repairscope.opentelemetry.RepairTelemetry;
import dev.repairscope.spring.bank.Bank;
import dev.repairscope.testing.ScriptedModel;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** One application stays up throughout, so each other one shares the JVM with it. */
@ExtendWith(OutputCaptureExtension.class)
class StarterTest {
  private static ConfigurableApplicationContext bank;

  @BeforeAll
  static void startBank() {
    bank = SpringApplication.run(Bank.class);
  }

  @AfterAll
  static void stopBank() {
    bank.close();
  }

  @Test
  void aTransactionalWriteIsClassifiedByItsExceptionAndRetriedInANewTransaction() {
    assertThat(AopUtils.isAopProxy(bank.getBean(Bank.Accounts.class))).isTrue();

    assertThat(ask(bank, "deposit", "{`cents`: 500}")).startsWith("deposited");

    assertThat(deposits(bank)).containsExactly(500);
    assertThat(
            bank.getBean(MeterRegistry.class)
                .get("repairscope.repairs")
                .tags("tool", "deposit", "tier", "keep", "outcome", "repaired")
                .counter()
                .count())
        .isEqualTo(1);
  }

  @Test
  void aContextThatIsTurnedOffStaysUncoveredBesideOneThatIsOn() {
    try (ConfigurableApplicationContext off = start("--repairscope.enabled=false")) {
      assertThat(ask(off, "balance", "{}")).isEqualTo("no luck");
      assertThat(reports(off)).isEmpty();

      assertThat(ask(bank, "balance", "{}")).startsWith("12 cents");
    }
  }

  @Test
  void eachContextHasItsOwnPolicyAndListenersEvenWhenItsBeansAreLazy() {
    int before = reports(bank).size();
    try (ConfigurableApplicationContext observing =
        start(
            "--repairscope.policy=classpath:observe.yaml",
            "--spring.main.lazy-initialization=true")) {
      assertThat(ask(observing, "balance", "{}")).isEqualTo("no luck");

      assertThat(reports(observing).get(0).events())
          .hasAtLeastOneElementOfType(RepairEvent.Observed.class);
      assertThat(reports(bank)).hasSize(before);
    }
  }

  @Test
  void aWriteUnderATimeoutIsRolledBackWithTheCallersTransaction(@TempDir Path folder)
      throws IOException {
    Path policy =
        Files.writeString(
            folder.resolve("timed.yaml"),
            "tools: {deposit: {effect: write, atomic: true, timeout: 1m}}");
    try (ConfigurableApplicationContext timed = start("--repairscope.policy=" + policy)) {
      ask(timed, "deposit", "{`cents`: 1}");

      timed
          .getBean(TransactionTemplate.class)
          .executeWithoutResult(
              transaction -> {
                ask(timed, "deposit", "{`cents`: 2}");
                assertThat(deposits(timed)).containsExactly(1, 2);
                transaction.setRollbackOnly();
              });

      assertThat(deposits(timed)).containsExactly(1);
    }
  }

  static class Traced {
    final InMemorySpanExporter spans = InMemorySpanExporter.create();

    @Bean
    RepairListener telemetry() {
      SdkTracerProvider tracers =
          SdkTracerProvider.builder().addSpanProcessor(SimpleSpanProcessor.create(spans)).build();
      return RepairTelemetry.of(OpenTelemetrySdk.builder().setTracerProvider(tracers).build());
    }
  }

  @Test
  void aTelemetryBeanGetsItsSpans() {
    try (ConfigurableApplicationContext traced =
        SpringApplication.run(new Class<?>[] {Bank.class, Traced.class}, new String[0])) {
      ask(traced, "balance", "{}");

      assertThat(traced.getBean(Traced.class).spans.getFinishedSpanItems())
          .extracting(SpanData::getName)
          .contains("execute_tool balance", "repair balance");
    }
  }

  static class Supervised {
    final List<Approver.Request> asked = new ArrayList<>();

    @Bean
    Approver approver() {
      return request -> !asked.add(request);
    }
  }

  @Test
  void anApproverBeanIsAskedAboutWhatTheNamedRepairModelProposes() {
    try (ConfigurableApplicationContext supervised =
        SpringApplication.run(
            new Class<?>[] {Bank.class, Supervised.class},
            new String[] {
              "--repairscope.policy=classpath:approval.yaml", "--repairscope.repair-model=model"
            })) {
      supervised
          .getBean(ScriptedModel.class)
          .calls("deposit", "{`cents`: `a lot`}")
          .calls("deposit", "{`cents`: 500}");

      supervised.getBean(Bank.Teller.class).chat("Deposit 500 cents");

      assertThat(supervised.getBean(Supervised.class).asked)
          .singleElement()
          .asString()
          .contains("500");
      assertThat(deposits(supervised)).isEmpty();
    }
  }

  public interface Clerk {
    @Agent
    @UserMessage("{{request}}")
    String serve(@V("request") String request);
  }

  static class Workflows {
    @Bean
    UntypedAgent audit(Bank.Accounts accounts) {
      return AgenticServices.parallelBuilder()
          .subAgents(
              clerk(accounts, new ScriptedModel().calls("balance", "{}")),
              clerk(accounts, new ScriptedModel()))
          .listener(AgenticRepair.oneRun())
          .build();
    }

    private static Clerk clerk(Bank.Accounts accounts, ScriptedModel model) {
      return AgenticServices.agentBuilder(Clerk.class)
          .chatModel(model)
          .tools(accounts)
          .context(scope -> "an audit")
          .build();
    }
  }

  @Test
  void aWorkflowBeanIsOneRunEvenWhereItsAgentsAreRebuiltOnOtherThreads() {
    try (ConfigurableApplicationContext audited =
        SpringApplication.run(new Class<?>[] {Bank.class, Workflows.class}, new String[0])) {
      audited.getBean(UntypedAgent.class).invoke(Map.of("request", "Check"));

      assertThat(reports(audited)).hasSize(1);
      assertThat(reports(audited).get(0).events())
          .hasAtLeastOneElementOfType(RepairEvent.Repaired.class);
    }
  }

  @Test
  void aBadPolicyStopsStartUpWithItsMessage(CapturedOutput output) {
    assertThatThrownBy(
            () ->
                start(
                    "--repairscope.policy=classpath:misspelt.yaml",
                    "--spring.main.lazy-initialization=true"))
        .hasRootCauseInstanceOf(PolicyException.class);

    assertThat(output).contains("APPLICATION FAILED TO START", "misspelt.yaml:2", "max-tier");
  }

  @Test
  void theIdeLearnsOfEachProperty() throws Exception {
    Path classes =
        Path.of(
            RepairScopeAutoConfiguration.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());

    assertThat(Files.readString(classes.resolve("META-INF/spring-configuration-metadata.json")))
        .contains(
            "repairscope.trace-content", "Name of the ChatModel bean", "spring-bean-reference");
  }

  private static ConfigurableApplicationContext start(String... arguments) {
    return SpringApplication.run(Bank.class, arguments);
  }

  /** What the model is told of its call. */
  private static String ask(
      ConfigurableApplicationContext application, String tool, String arguments) {
    ScriptedModel model = application.getBean(ScriptedModel.class).calls(tool, arguments);
    application.getBean(Bank.Teller.class).chat("Go");
    List<ChatMessage> messages = model.lastRequest().messages();
    return ((ToolExecutionResultMessage) messages.get(messages.size() - 1)).text();
  }

  private static List<RunReport> reports(ConfigurableApplicationContext application) {
    return application.getBean(Bank.Reports.class).all;
  }

  private static List<Integer> deposits(ConfigurableApplicationContext application) {
    return application
        .getBean(JdbcTemplate.class)
        .queryForList("select cents from deposits", Integer.class);
  }
}
