package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.NodeType;
import java.net.ConnectException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An agent used as a tool is a part of the outer run. */
class NestingTest {
  @InEveryMode
  void aNestedAgentSharesTheTreeTheBudgetAndTheReport(Mode mode) {
    Rig inner = new Rig(mode, "defaults: {effect: read}");
    inner.tool("find", "city");
    inner.agent.calls("find", "{}");
    Rig outer = new Rig(mode, "{budget: {repair-calls: 1}, tools: {ask: {timeout: 1m}}}");
    outer.tool("ask").always(arguments -> inner.ask("Hotels in Oslo"));
    outer.tool("book", "city");
    outer.agent.calls("ask", "{}").calls("book", "{}");

    outer.ask("Book in Oslo");

    assertThat(inner.repairCalls()).isOne();
    assertThat(outer.repairCalls()).isZero();
    assertThat(inner.reports).containsExactlyElementsOf(outer.reports).hasSize(1);
    assertThat(outer.report().agentTokens()).isEqualTo(new Tokens(500, 50));
    CallingTree tree = outer.report().tree();
    assertThat(tree.edges())
        .filteredOn(
            edge -> edge.type() == EdgeType.CALLS && tree.node(edge.to()).type() == NodeType.AGENT)
        .extracting(edge -> tree.node(edge.from()).name())
        .containsExactly("ask");
  }

  @InEveryMode
  void retriesDoNotMultiply(Mode mode) {
    for (boolean byHandler : List.of(true, false)) {
      Rig inner = new Rig(mode, "{on-exhausted: fail, defaults: {effect: read}}");
      if (byHandler) {
        inner.with(
            service ->
                service.toolExecutionErrorHandler(
                    (error, context) -> {
                      throw error instanceof RuntimeException unchecked
                          ? unchecked
                          : new RuntimeException(error);
                    }));
      }
      FakeTool get = inner.tool("get").alwaysFails(new ConnectException("down"));
      inner.agent.alwaysCalls("get", "{}");
      Rig outer = new Rig(mode, "defaults: {effect: read}");
      outer.tool("ask").always(arguments -> inner.ask("Get"));
      outer.agent.calls("ask", "{}");

      assertThat(outer.ask("Ask")).isEqualTo("done");
      assertThat(get.runs).hasSize(3);
      assertThat(outer.told()).contains("down");
    }
  }

  @Test
  void theBarrierSpansTheAgentsOfARun() {
    Rig inner = new Rig(null);
    FakeTool innerPay = inner.tool("pay", "amount:number");
    inner.agent.calls("pay", "{}");
    inner.repairer.calls("pay", "{`amount`:5}");
    Rig outer = new Rig(null);
    outer.tool("pay", "amount:number");
    outer.tool("ask").always(arguments -> inner.ask("Pay 5"));
    outer.agent.calls("pay", "{`amount`:5}").calls("ask", "{}");

    outer.ask("Pay 5");

    assertThat(innerPay.runs).isEmpty();
  }
}
