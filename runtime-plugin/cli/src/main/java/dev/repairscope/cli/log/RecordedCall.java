package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An attempt at a tool call that has a result.
 *
 * @param author the model turn or repair that asked for it; null if that was not recorded
 * @param byRepair whether RepairScope made it, and not the agent
 * @param failure the event of its failure, if there is one
 */
public record RecordedCall(
    Node node, @Nullable Node author, boolean byRepair, @Nullable RecordedEvent failure) {

  /**
   * The calls that one agent made for one request, with those of its repairs.
   *
   * @param text what the agent was asked
   */
  public record UserRequest(String text, List<RecordedCall> calls) {}

  /** A run's calls by request. The earlier turns in a trace belong to other runs. */
  public static List<UserRequest> byRequest(RecordedRun run) {
    CallingTree tree = run.steps();
    Map<Integer, Node> parents = new HashMap<>();
    Set<Integer> retries = new HashSet<>();
    for (Edge edge : tree.edges()) {
      if (edge.type() == EdgeType.CALLS) {
        parents.put(edge.to(), tree.node(edge.from()));
      } else if (edge.type() == EdgeType.RETRIES) {
        retries.add(edge.to());
      }
    }
    Map<Integer, RecordedEvent> failures = new HashMap<>();
    run.events().stream()
        .filter(event -> event.is(RecordedEvent.FAILED))
        .forEach(event -> failures.put(event.node(), event));

    UserRequest unasked = new UserRequest("", new ArrayList<>());
    List<UserRequest> requests = new ArrayList<>(List.of(unasked));
    Map<Integer, UserRequest> owners = new HashMap<>();
    for (Node node : tree.nodes()) {
      Node parent = parents.get(node.id());
      UserRequest owner = parent == null ? unasked : owners.getOrDefault(parent.id(), unasked);
      if (node.type() == NodeType.REQUEST || node.type() == NodeType.AGENT) {
        owner =
            new UserRequest(
                node.input().isEmpty() ? node.output() : node.input(), new ArrayList<>());
        requests.add(owner);
      } else if (node.type() == NodeType.TOOL_CALL && node.id() >= 0 && hasResult(node)) {
        boolean byRepair =
            retries.contains(node.id()) || (parent != null && parent.type() == NodeType.REPAIR);
        owner.calls().add(new RecordedCall(node, parent, byRepair, failures.get(node.id())));
      }
      owners.put(node.id(), owner);
    }
    return requests.stream().filter(request -> !request.calls().isEmpty()).toList();
  }

  /** Equal for calls of one tool whose arguments mean the same. */
  public static String key(String tool, String arguments) {
    String given = arguments.isBlank() ? "{}" : arguments;
    return tool + " " + ArgumentJson.parse(given).map(ArgumentJson::canonical).orElse(given);
  }

  public String key() {
    return key(tool(), node.input());
  }

  public String tool() {
    return node.name();
  }

  public boolean failed() {
    return node.status() != Status.SUCCEEDED;
  }

  /** The classes of what it threw, with their superclasses and causes; empty if it returned. */
  public List<String> thrown() {
    return failure == null
        ? List.of()
        : failure.fields().path("error").valueStream().map(JsonNode::asText).toList();
  }

  /** False for a failure that a chat log shows only by its text. */
  public boolean flagged() {
    return failed() && (failure == null || failure.fields().path("flagged").asBoolean(true));
  }

  /** How RepairScope classified its failure, which only a trace says. */
  public Optional<FailureKind> kind() {
    return failure == null
        ? Optional.empty()
        : TraceDecoder.constant(FailureKind.class, failure.fields().path("kind"));
  }

  /** Whether it was refused for its arguments before the tool's body ran. */
  public boolean neverRan() {
    return thrown().contains(ToolArgumentsException.class.getName());
  }

  private static boolean hasResult(Node node) {
    return node.status() != Status.RUNNING && node.status() != Status.WITHHELD;
  }
}
