package dev.repairscope.agentic;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.agent.AgentBuilder;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.repairscope.Effect;
import dev.repairscope.Policy;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.ToolEffect;
import dev.repairscope.testing.ScriptedModel;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A travel agency's tools and agents, and what a scope reports about them. */
public final class Travel implements RepairListener {
  final List<String> ran = new CopyOnWriteArrayList<>();
  final List<RunReport> reports = new CopyOnWriteArrayList<>();
  private final AtomicBoolean connected = new AtomicBoolean();

  public interface Clerk {
    @Agent
    @UserMessage("{{request}}")
    String serve(@V("request") String request);
  }

  RepairScope scope(String policy) {
    return RepairScope.builder()
        .policy(Policy.parse(policy))
        .listener(this)
        .sleeper(wait -> CompletableFuture.completedFuture(null))
        .build();
  }

  AgentBuilder<Clerk, ?> clerk(String name, ScriptedModel model) {
    return AgenticServices.agentBuilder(Clerk.class)
        .name(name)
        .outputKey(name)
        .chatModel(model)
        .tools(this);
  }

  @Override
  public void onRun(RunReport report) {
    reports.add(report);
  }

  @Tool
  @ToolEffect(Effect.READ)
  public String search() {
    ran.add("search");
    if (!connected.getAndSet(true)) {
      throw new UncheckedIOException(new ConnectException("refused"));
    }
    return "flight LH-4711";
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  public String book(int seats) {
    ran.add("book " + seats);
    return "booked";
  }

  @CompensateFor("book")
  public void cancel(int seats) {
    ran.add("cancel " + seats);
  }

  @Tool
  @ToolEffect(Effect.WRITE)
  public String pay() {
    ran.add("pay");
    throw new IllegalStateException("declined");
  }
}
