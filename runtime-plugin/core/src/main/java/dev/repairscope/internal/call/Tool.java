package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;

/**
 * A tool with its compiled schema and the policy that applies to it.
 *
 * @param lostFrozen names that the policy means to freeze in this tool, but that it does not have
 */
public record Tool(
    ToolSpecification specification,
    ToolExecutor executor,
    ArgumentSchema schema,
    ToolPolicy policy,
    List<String> lostFrozen) {

  private static final ClassValue<Boolean> RUNS_ASYNC =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods())
              .anyMatch(
                  method ->
                      method.getName().equals("executeAsync")
                          && method.getDeclaringClass() != ToolExecutor.class);
        }
      };

  /** A specification as models see it. Its metadata may hold objects that are no JSON. */
  public static String jsonOf(ToolSpecification specification) {
    return specification.toBuilder().metadata(new HashMap<>()).build().toJson();
  }

  public String name() {
    return specification.name();
  }

  public boolean reads() {
    return policy.effect() == Effect.READ;
  }

  public boolean writes() {
    return policy.effect() == Effect.WRITE;
  }

  /** Asked beforehand, because trying and falling back could run a body twice. */
  boolean runsAsync() {
    return RUNS_ASYNC.get(executor.getClass());
  }

  /** By name, since MCP is not a dependency. */
  boolean isMcp() {
    return executor.getClass().getName().startsWith("dev.langchain4j.mcp.");
  }
}
