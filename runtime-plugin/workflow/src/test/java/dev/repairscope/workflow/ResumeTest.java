package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.Ledger;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run has a scope of its own, as another JVM would, and shares only the ledger. */
class ResumeTest {
  private static final String RELEASE =
      """
      steps:
      - {call: readFile, args: {path: VERSION}, as: old}
      - set: {next: "${int(old) + 1}"}
      - {call: writeFile, args: {path: VERSION, content: "${next}"}}
      - {call: readFile, args: {path: NOTES}, as: notes}
      - check: notes != ''
      - {call: appendFile, args: {path: CHANGELOG, content: "${next}: ${notes}"}}
      answer: Released ${next}
      """;
  private static final String VERIFIED =
      """
      tools:
        readFile: {effect: read}
        appendFile:
          timeout: 1m
          verify: {call: readFile, arguments: {path: '${args.path}'}, done: paid, not-done: '^$', settle: 1s}
      """;
  private static final String PAY =
      "steps:\n- {call: appendFile, args: {path: books, content: paid}, as: receipt}\n- {call: writeFile, args: {path: parcel, content: sent}}\n";

  record Payroll(Map<Integer, Integer> made) {
    @Tool
    String pay(int n) {
      made.merge(n, 1, Integer::sum);
      return "paid";
    }
  }

  private final Disk disk = new Disk();
  private final MemoryLedger ledger = new MemoryLedger();
  private final ScriptedModel model = new ScriptedModel();

  /** How many more writes the ledger takes before its JVM is as good as dead. */
  private int writesLeft = Integer.MAX_VALUE;

  private WorkflowResult run(String policy, String workflow, Map<String, ?> input, String id) {
    Ledger mortal =
        (Ledger)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Ledger.class},
                (proxy, method, arguments) -> {
                  if (!method.getName().equals("find") && writesLeft-- <= 0) {
                    throw new IllegalStateException("down");
                  }
                  return method.invoke(ledger, arguments);
                });
    RepairScope scope =
        RepairScope.builder()
            .policy(Policy.parse(policy))
            .ledger(mortal)
            .sleeper(wait -> CompletableFuture.completedFuture(null))
            .build();
    WorkflowResult result =
        Workflows.builder(scope)
            .chatModel(model)
            .tools(disk)
            .build()
            .run("Do it", Workflow.parse(workflow), input, id);
    writesLeft = Integer.MAX_VALUE;
    result.recording().replay();
    return result;
  }

  private WorkflowResult run(String policy, String workflow) {
    return run(policy, workflow, Map.of(), "job-1");
  }

  private WorkflowResult run(String workflow) {
    return run("workflow: {max-tier: keep}", workflow);
  }

  @Test
  void readsBeforeAFinishedWriteAreReusedAndLaterOnesAreMadeAgain() {
    disk.files.putAll(Map.of("VERSION", "1", "NOTES", ""));
    assertThat(run(RELEASE).failure().orElseThrow()).contains("A check failed");
    disk.files.put("NOTES", "Faster");
    assertThat(run(RELEASE).failure().orElseThrow()).contains("No such file");
    disk.files.put("CHANGELOG", "");

    assertThat(run(RELEASE).answer()).isEqualTo("Released 2");
    assertThat(run(RELEASE).answer()).isEqualTo("Released 2");
    assertThat(disk.files).containsEntry("VERSION", "2").containsEntry("CHANGELOG", "2: Faster");
    assertThat(disk.writes).containsExactly("VERSION", "CHANGELOG");
    assertThat(run("", RELEASE, Map.of(), "job-2").answer()).isEqualTo("Released 3");
  }

  @Test
  void aLoopResumesAtItsPassAndAModelIsNotAskedAgain() {
    String loop =
        "steps:\n- {ask: Which word, as: word}\n- {for: f, in: [a, a, b, a], do: {call: appendFile, args: {path: '${f}', content: '${word}'}}}";
    model.says("x");
    disk.files.put("a", "");
    assertThat(run(loop).status()).isEqualTo(Status.FAILED);
    disk.files.put("b", "");

    assertThat(run(loop).status()).isEqualTo(Status.COMPLETED);
    assertThat(disk.files).isEqualTo(Map.of("a", "xxx", "b", "x"));
  }

  @Test
  void anIdIsForOneInput() {
    String write = "steps: {call: writeFile, args: {path: '${input.path}', content: x}}";
    run("", write, Map.of("path", "a"), "job-1");

    assertThat(run("", write, Map.of("path", "b"), "job-1").failure().orElseThrow())
        .contains("other steps or inputs");
    assertThat(disk.writes).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({"'password=hunter22', 1", "x, 8001"})
  void itDoesNotResumeOnAResultThatWasMaskedOrCut(String text, int times) {
    String copy =
        "steps:\n- {call: readFile, args: {path: a}, as: a}\n- {call: writeFile, args: {path: b, content: x}}\n- {call: appendFile, args: {path: c, content: '${a}'}}";
    disk.files.put("a", text.repeat(times));
    run(copy);
    disk.files.put("c", "");

    assertThat(run(copy).failure().orElseThrow()).contains("step 1, which was cut or masked");
    assertThat(disk.writes).containsExactly("b");
  }

  @Test
  void itDoesNotResumeOnceOnErrorHasWritten() {
    String saga =
        "steps:\n- {call: writeFile, args: {path: paid, content: x}}\n- {call: appendFile, args: {path: c, content: x}, on-error: {call: writeFile, args: {path: refunded, content: x}}}";
    run(saga);
    disk.files.put("c", "");

    assertThat(run(saga).failure().orElseThrow()).contains("does not resume", "on-error", "paid");
    assertThat(disk.writes).containsExactly("paid", "refunded");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "    key: [path]\n"})
  void whereverTheLedgerIsLostEachWriteIsMadeOnce(String key) {
    for (int writes = 0; writes < 5; writes++) {
      disk.files.clear();
      disk.writes.clear();
      disk.files.put("books", "");
      writesLeft = writes;
      String policy = VERIFIED + key + "  writeFile: {effect: idempotent}";
      run(policy, PAY, Map.of(), "job-" + writes);

      assertThat(run(policy, PAY, Map.of(), "job-" + writes).status()).isEqualTo(Status.COMPLETED);
      assertThat(disk.files).isEqualTo(Map.of("books", "paid", "parcel", "sent"));
    }
    assertThat(ledger.unknown()).isEmpty();
  }

  @Test
  void withoutVerifyAStepThatMayHaveRunWaitsForAnOperator() {
    disk.files.put("books", "");
    writesLeft = 1;
    run(PAY);

    for (int retry = 0; retry < 3; retry++) {
      assertThat(run(PAY).status()).isEqualTo(Status.OUTCOME_UNKNOWN);
    }
    ledger.settle(ledger.unknown().get(0).id(), true);

    assertThat(run(PAY).status()).isEqualTo(Status.COMPLETED);
    assertThat(disk.writes).containsExactly("books", "parcel");
  }

  @Test
  void nothingIsComputedFromAResultThatWasLost() {
    String usesIt = PAY.replace("content: sent", "content: '${receipt}'");
    disk.files.put("books", "");
    writesLeft = 1;
    run(VERIFIED, usesIt);

    assertThat(run(VERIFIED, usesIt).failure().orElseThrow())
        .contains("has taken effect, but its result was lost");
    assertThat(disk.writes).containsExactly("books");
  }

  @Test
  void ofRunsThatRaceUnderOneIdOnlyOneMakesEachWrite() {
    Map<Integer, Integer> made = new ConcurrentHashMap<>();
    Payroll tools = new Payroll(made);
    Workflow loop =
        Workflow.parse("steps: {for: n, in: input.all, do: {call: pay, args: {n: '${n}'}}}");
    Map<String, ?> input = Map.of("all", IntStream.range(0, 50).boxed().toList());

    Stream.generate(
            () ->
                Workflows.builder(RepairScope.builder().ledger(ledger).build())
                    .tools(tools)
                    .build())
        .limit(8)
        .map(
            workflows ->
                CompletableFuture.runAsync(
                    () -> workflows.run("Pay", loop, input, "job-1"),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(made.values()).isNotEmpty().containsOnly(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"appendFile, args: {path: a, content: x}", "readFile, args: {path: a}"})
  void aFailureThatOnErrorGotPastIsNotTriedAgainOnceAWriteHasFollowed(String call) {
    String workflow =
        """
      steps:
      - {call: %s, as: got, on-error: {set: {got: nothing}}}
      - {call: writeFile, args: {path: b, content: '${got}'}}
      - {call: appendFile, args: {path: c, content: x}}
      answer: ${got}
      """
            .formatted(call);
    assertThat(run(workflow).status()).isEqualTo(Status.FAILED);
    disk.files.putAll(Map.of("a", "new", "c", ""));

    assertThat(run(workflow).answer()).isEqualTo("nothing");
    assertThat(run(workflow).answer()).isEqualTo("nothing");

    assertThat(disk.writes).containsExactly("b", "c");
  }
}
