package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.worldmodel.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A generated calling tree with the paper's nine roles. */
record SimulatedTree(Graph graph, List<Role> roles) {
  enum Role {
    USER_QUERY,
    PLANNER,
    AGENT,
    RETRIEVER,
    TOOL,
    VALIDATOR,
    REPAIRER,
    MEMORY,
    ARTIFACT
  }

  /** A planner calls three to five agents, whose tools' results are validated into an artifact. */
  static SimulatedTree random(Random random) {
    Draft draft = new Draft();
    int planner = draft.add(Role.PLANNER, draft.add(Role.USER_QUERY));
    int memory = draft.add(Role.MEMORY, planner);
    int[] validators = new int[3 + random.nextInt(3)];
    for (int i = 0; i < validators.length; i++) {
      int agent = draft.add(Role.AGENT, planner);
      int retriever = draft.add(Role.RETRIEVER, agent, memory);
      int tool = draft.add(Role.TOOL, agent, retriever);
      for (int more = random.nextInt(3); more > 0; more--) {
        tool = draft.add(Role.TOOL, agent, tool);
      }
      validators[i] = draft.add(Role.VALIDATOR, tool);
      if (i == 0 || random.nextBoolean()) {
        draft.add(Role.REPAIRER, validators[i], tool);
      }
    }
    draft.add(Role.ARTIFACT, validators);
    Graph.Builder graph = new Graph.Builder(draft.roles.size());
    draft.links.forEach(link -> graph.link(link[0], link[1]));
    return new SimulatedTree(graph.build(), draft.roles);
  }

  private static final class Draft {
    private final List<Role> roles = new ArrayList<>();
    private final List<int[]> links = new ArrayList<>();

    int add(Role role, int... earlier) {
      Arrays.stream(earlier).forEach(other -> links.add(new int[] {other, roles.size()}));
      roles.add(role);
      return roles.size() - 1;
    }
  }
}
