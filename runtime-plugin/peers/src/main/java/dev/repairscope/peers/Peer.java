package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import dev.repairscope.internal.langchain4j.StandIn;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One member of a {@link PeerGroup}. Immutable: each method returns a changed copy. */
public final class Peer {
  final String name;
  final Worker worker;
  final Set<String> abilities;
  final @Nullable Effect effect;
  final @Nullable ChatModel reviewer;

  private Peer(
      String name,
      Worker worker,
      Set<String> abilities,
      @Nullable Effect effect,
      @Nullable ChatModel reviewer) {
    this.name = Names.checked(name, "a peer");
    this.worker = worker;
    this.abilities = abilities;
    this.effect = effect;
    this.reviewer = reviewer;
  }

  /** A model. It has no side effects, and reviews its neighbours itself. */
  public static Peer model(String name, ChatModel model) {
    Objects.requireNonNull(model, "model");
    return new Peer(name, new Worker.Model(model), Set.of(), Effect.READ, model);
  }

  /** An agent, such as an AI service's {@code assistant::chat}. */
  public static Peer agent(String name, UnaryOperator<String> agent) {
    return new Peer(
        name, new Worker.Agent(Objects.requireNonNull(agent, "agent")), Set.of(), null, null);
  }

  /** A tool. All that share an ability must take the same parameters. */
  public static Peer tool(String name, ToolSpecification specification, ToolExecutor executor) {
    ToolEffect annotation =
        executor instanceof DefaultToolExecutor method
            ? method.originalMethod().getAnnotation(ToolEffect.class)
            : null;
    Worker worker =
        new Worker.Tool(
            Objects.requireNonNull(specification, "specification"),
            StandIn.keepingExceptions(Objects.requireNonNull(executor, "executor")));
    return new Peer(name, worker, Set.of(), annotation == null ? null : annotation.value(), null);
  }

  /** The tool of an object that has exactly one {@code @Tool} method. */
  public static Peer tool(String name, Object objectWithTool) {
    List<Method> methods =
        Stream.of(objectWithTool.getClass().getDeclaredMethods())
            .filter(
                method ->
                    method.isAnnotationPresent(dev.langchain4j.agent.tool.Tool.class)
                        && !method.isBridge())
            .toList();
    if (methods.size() != 1) {
      throw new IllegalArgumentException(
          "%s declares %d @Tool methods, and the peer %s needs one. Pass a specification and an executor instead."
              .formatted(objectWithTool.getClass().getName(), methods.size(), name));
    }
    Method method = methods.get(0);
    return tool(
        name,
        ToolSpecifications.toolSpecificationFrom(method),
        DefaultToolExecutor.builder()
            .object(objectWithTool)
            .originalMethod(method)
            .methodToInvoke(method)
            .wrapToolArgumentsExceptions(true)
            .propagateToolExecutionExceptions(true)
            .build());
  }

  /** What it can do. Without this, its one ability is the group's name. */
  public Peer abilities(String... names) {
    Set<String> checked = new LinkedHashSet<>();
    for (String ability : names) {
      checked.add(Names.checked(ability, "an ability"));
    }
    return new Peer(name, worker, checked, effect, reviewer);
  }

  /**
   * What running it does to the world. Only a {@link Effect#READ} is corrected, probed or replaced
   * after a fault. Without this, an agent or a tool has the effect that the policy gives to a tool
   * named as its ability, and else counts as a write.
   */
  public Peer effect(Effect declared) {
    return new Peer(name, worker, abilities, Objects.requireNonNull(declared, "effect"), reviewer);
  }

  /**
   * The model with which it reviews its neighbours. An agent or a tool has none until given one.
   */
  public Peer reviewsWith(ChatModel model) {
    return new Peer(name, worker, abilities, effect, Objects.requireNonNull(model, "model"));
  }

  @Override
  public String toString() {
    return name;
  }
}
