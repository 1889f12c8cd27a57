package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.text.Spelling;
import dev.repairscope.peers.internal.PeerKeys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Interchangeable agents, models or tools that review each other, correct a bad output before it is
 * used, and keep work from a peer that has gone bad until it recovers.
 *
 * <pre>{@code
 * PeerGroup solvers = PeerGroup.builder(scope, "solve")
 *     .peer(Peer.model("a", modelA)).peer(Peer.model("b", modelB)).peer(Peer.model("c", modelC))
 *     .build();
 * Assistant assistant = scope.aiServices(Assistant.class).chatModel(solvers.asChatModel()).build();
 * }</pre>
 *
 * <p>The {@code peers} section of the scope's policy sets it up. It is thread-safe, and learns from
 * every task, so build it once and share it. Methods that take no ability use the one named as the
 * group is.
 */
public final class PeerGroup {
  private final Group group;

  private PeerGroup(Group group) {
    this.group = group;
  }

  /** Starts a group. Its name selects its settings under {@code peers.groups}. */
  public static Builder builder(RepairScope scope, String name) {
    return new Builder(Core.of(scope), Names.checked(name, "a group"));
  }

  /** The group as one model. */
  public ChatModel asChatModel() {
    return asChatModel(group.name());
  }

  /**
   * The models or agents that hold an ability, as one model. A reply that fails review and cannot
   * be corrected throws {@link ReviewFailedException}.
   */
  public ChatModel asChatModel(String ability) {
    requireWords(ability);
    return new GroupModel(group, ability);
  }

  /** The group as one tool, for {@code AiServices.tools}. */
  public Map<ToolSpecification, ToolExecutor> asTool(String description) {
    return asTool(group.name(), description);
  }

  /**
   * The holders of an ability as one tool of that name. It takes their parameters if they are
   * tools, and otherwise one string, {@code request}. It is a read if all of them are.
   */
  public Map<ToolSpecification, ToolExecutor> asTool(String ability, String description) {
    GroupTool tool =
        new GroupTool(group, ability, Objects.requireNonNull(description, "description"));
    return Map.of(tool.specification(), tool);
  }

  /**
   * Has models or agents answer. With several abilities, the task goes from each peer to the
   * nearest holder of the next, which also gets the output so far.
   *
   * @throws ReviewFailedException if an output fails review and cannot be corrected
   * @throws IllegalStateException if a step has a fault after an earlier one had side effects
   */
  public String ask(String request, String... abilities) {
    List<String> steps = abilities.length == 0 ? List.of(group.name()) : List.of(abilities);
    steps.forEach(this::requireWords);
    Visit visit = Visit.asked(group.core(), group.name(), request);
    return visit.during(() -> new Chain(group, visit).complete(request, steps));
  }

  /** A peer's worst state at any ability and type of task. */
  public PeerState state(String peer) {
    return group.health().state(group.mesh().peer(peer), (type, ability) -> true);
  }

  /** A peer's state at one ability on one type of task. Without a classifier the type is "". */
  public PeerState state(String peer, String ability, String taskType) {
    if (!group.mesh().holders(ability).contains(group.mesh().peer(peer))) {
      throw new IllegalArgumentException(peer + " does not hold the ability " + ability + ".");
    }
    return group
        .health()
        .state(
            group.mesh().peer(peer), (type, held) -> type.equals(taskType) && held.equals(ability));
  }

  /** Forgets a peer's record. This is the only way back for one that may not be probed. */
  public void reinstate(String peer) {
    group.health().reinstate(group.mesh().peer(peer));
    group.breakers().reset(group.mesh().peer(peer));
    group.reviewBreakers().reset(group.mesh().peer(peer));
  }

  /** Writes the peers' states and scores as JSON. A failure leaves an earlier file whole. */
  public void save(Path file) throws IOException {
    StateFile.write(file, group.name(), group.health().snapshot());
  }

  /**
   * Replaces the peers' states and scores with saved ones. A peer that is not in the file starts as
   * normal.
   *
   * @throws IOException if the file cannot be used, in which case nothing changes
   */
  public void restore(Path file) throws IOException {
    Health saved = new Health(group.mesh(), group.settings());
    StateFile.read(file, group.name(), saved::add);
    group.health().replaceWith(saved);
  }

  private void requireWords(String ability) {
    if (group.mesh().holders(ability).get(0).worker instanceof Worker.Tool) {
      throw new IllegalArgumentException(
          "Tools hold the ability " + ability + ", and they take no request in words. Use asTool.");
    }
  }

  /** Configures a group. Not thread-safe. */
  public static final class Builder {
    private final Core core;
    private final String name;
    private final List<Peer> peers = new ArrayList<>();
    private final List<Map.Entry<String, String>> links = new ArrayList<>();
    private @Nullable Scorer scorer;
    private UnaryOperator<String> taskType = request -> "";

    private Builder(Core core, String name) {
      this.core = core;
      this.name = name;
    }

    /** Adds a peer. */
    public Builder peer(Peer peer) {
      peers.add(Objects.requireNonNull(peer, "peer"));
      return this;
    }

    /** Makes two peers neighbours. In a group with no link, everyone is a neighbour. */
    public Builder link(String peer, String other) {
      links.add(Map.entry(peer, other));
      return this;
    }

    /** Scores every output with this, in place of the peers' models. */
    public Builder scorer(Scorer scorer) {
      this.scorer = Objects.requireNonNull(scorer, "scorer");
      return this;
    }

    /**
     * Gives each request's type, so that peers are compared on like work. By default all are one.
     */
    public Builder taskType(UnaryOperator<String> classifier) {
      this.taskType = Objects.requireNonNull(classifier, "classifier");
      return this;
    }

    /**
     * Builds the group, and logs a warning for each peer that nobody can review.
     *
     * @throws IllegalArgumentException if the peers or the links do not fit together
     */
    public PeerGroup build() {
      Mesh mesh = new Mesh(name, List.copyOf(peers), links);
      Settings settings = Settings.of(core.policy(), name);
      warnOfMisspeltSettings();
      if (scorer == null) {
        mesh.abilities().forEach(ability -> warnOfUnreviewed(mesh, ability));
      }
      return new PeerGroup(Group.of(core, mesh, settings, scorer, taskType));
    }

    /** The policy cannot check these names, as it is read before any group exists. */
    private void warnOfMisspeltSettings() {
      Map<String, Section> groups = PeerKeys.groups(core.policy());
      if (!groups.containsKey(name)) {
        Spelling.nearest(name, groups.keySet())
            .ifPresent(
                near ->
                    LoggerFactory.getLogger(PeerGroup.class)
                        .warn(
                            "The policy has settings for a group {}, which do not apply to the group {}. Is one misspelt?",
                            near,
                            name));
      }
    }

    private void warnOfUnreviewed(Mesh mesh, String ability) {
      List<Peer> holders = mesh.holders(ability);
      List<Peer> unreviewed =
          holders.stream()
              .filter(
                  peer ->
                      holders.stream()
                          .noneMatch(
                              other -> other.reviewer != null && mesh.areNeighbours(peer, other)))
              .toList();
      if (!unreviewed.isEmpty()) {
        LoggerFactory.getLogger(PeerGroup.class)
            .warn(
                "In the group {}, nobody can review {} at {}. Set a scorer, or add a neighbour that has the ability and a model.",
                name,
                unreviewed,
                ability);
      }
    }
  }
}
