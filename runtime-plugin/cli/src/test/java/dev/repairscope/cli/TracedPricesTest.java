package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracedPricesTest {
  @TempDir Path folder;

  interface Assistant {
    String chat(String text);
  }

  @Test
  void tracesShowMoneyAtThePricesOfTheirPolicyUnlessOthersAreGiven() {
    trace("prices: {input: 1000, output: 4000}");

    assertThat(show().out()).contains("Money: 0.140 by the agent");
    assertThat(
            Invocation.of("trace", "show", folder.toString(), "--prices", "input=2000,output=4000")
                .out())
        .contains("Money: 0.240 by the agent");
  }

  @Test
  void runsAtDifferentPricesAreNotAddedUp() {
    trace("prices: {input: 1000, output: 4000}");
    trace("prices: {input: 10, output: 40}");

    assertThat(show().out()).doesNotContain("Money");
    assertThat(show().err()).contains("has other prices", "--prices");
  }

  private Invocation show() {
    return Invocation.of("trace", "show", folder.toString());
  }

  /** The run has 100 tokens of input and 10 of output. */
  private void trace(String policy) {
    RepairScope scope = RepairScope.builder().policy(Policy.parse(policy)).traces(folder).build();
    scope.aiServices(Assistant.class).chatModel(new ScriptedModel()).build().chat("Hello");
    assertThat(TraceWriter.flush(Core.of(scope).engine().listeners())).isTrue();
  }
}
