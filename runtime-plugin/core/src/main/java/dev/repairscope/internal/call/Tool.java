package dev.repairscope.internal.call;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repairscope.Effect;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tool with its compiled schema and the policy that applies to it.
 *
 * @param definition its name, description and parameters as JSON, which is what models see
 * @param lostNames arguments that the policy means to restrict in this tool, but that it does not
 *     have
 */
public record Tool(
    String name,
    Kind kind,
    String definition,
    ArgumentSchema schema,
    ToolPolicy policy,
    List<String> lostNames,
    Claims claims) {

  /**
   * What the tool says of its own effect, whatever the policy makes of that.
   *
   * @param annotated the effect that its code declares
   * @param hinted the effect that its MCP server hints at
   */
  public record Claims(@Nullable Effect annotated, @Nullable Effect hinted) {}

  /** A tool that says nothing of its effect. */
  public Tool(
      String name,
      Kind kind,
      String definition,
      ArgumentSchema schema,
      ToolPolicy policy,
      List<String> lostNames) {
    this(name, kind, definition, schema, policy, lostNames, new Claims(null, null));
  }

  /** What stands behind a tool, where that decides how its arguments or errors are read. */
  public enum Kind {
    /** A {@code @Tool} method. */
    METHOD,
    MCP,
    /** A workflow of the policy's library, whose steps are calls of their own. */
    WORKFLOW,
    OTHER,
    /** The model made the name up. */
    UNKNOWN
  }

  /** Stands in for a tool that does not exist, so that its call takes the ordinary path. */
  public static Tool unknown(String name, ToolPolicy policy) {
    return new Tool(
        name, Kind.UNKNOWN, "{}", ArgumentSchema.of(MissingNode.getInstance()), policy, List.of());
  }

  public boolean reads() {
    return policy.effect() == Effect.READ;
  }

  /** Whether it is declared a read or looks like one, which is enough to do as stock does. */
  public boolean seemsToRead() {
    return reads() || policy.looksLikeRead();
  }

  public boolean writes() {
    return policy.effect() == Effect.WRITE;
  }
}
