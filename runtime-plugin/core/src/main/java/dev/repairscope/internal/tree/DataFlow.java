package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Links each step to the earlier steps that its values came from.
 *
 * <p>One pass puts every value that some step used into a trie of words. A second reads the results
 * in order and keeps two steps for each value: its <i>origin</i>, the latest that gave it without
 * having been given it, and its <i>latest mention</i>, which may only echo an argument ("cabinet 3
 * is closed") but is the freshest word on it. A step that uses the value is linked to both. The
 * model's own words are no source: they would hide where the model read the value.
 *
 * <p>A value in a failed call that nobody gave was likely garbled, and is traced by its first
 * words: "mug 3" leads to where "mug 1" was seen.
 *
 * <p>Time is linear in the text, as a value has a bounded number of words. Memory is bounded: in a
 * huge run only the latest steps' values are followed.
 */
public final class DataFlow {
  /** A step that draws on more keeps those that gave it the most values. */
  private static final int MAX_SOURCES = 8;

  /** The words of all values that are followed. Each may cost a node of the trie, of 150 bytes. */
  private static final int MAX_WORDS_FOLLOWED = 300_000;

  private int wordsLeft = MAX_WORDS_FOLLOWED;
  private final Value root = new Value(null);

  private DataFlow() {}

  /** The {@code DATA_FLOW} edges among these nodes, which are in the order they began. */
  public static List<Edge> edges(List<Node> nodes) {
    DataFlow flow = new DataFlow();
    Deque<Set<Value>> used = new ArrayDeque<>();
    for (int i = nodes.size() - 1; i >= 0; i--) {
      used.push(flow.valuesUsedBy(nodes.get(i)));
    }
    List<Edge> edges = new ArrayList<>();

    for (Node node : nodes) {
      Set<Value> values = used.pop();
      for (int source : sources(values, node.status() == Status.FAILED)) {
        edges.add(new Edge(source, node.id(), EdgeType.DATA_FLOW));
      }
      if (node.type() != NodeType.MODEL_TURN
          && node.type() != NodeType.REPAIR
          && node.type() != NodeType.REVIEW) {
        flow.recordValuesGivenBy(node, values);
      }
    }
    return edges;
  }

  private Set<Value> valuesUsedBy(Node node) {
    if (wordsLeft <= 0) {
      return Set.of();
    }
    List<List<String>> phrases = new ArrayList<>(DistinctiveValues.inArguments(node.input()));
    if (node.type() != NodeType.TOOL_CALL && node.type() != NodeType.REQUEST) {
      phrases.addAll(DistinctiveValues.inProse(node.output()));
    }
    Set<Value> values = new LinkedHashSet<>();
    for (List<String> words : phrases) {
      Value value = root;
      for (String word : words) {
        value = value.followedBy(word);
      }
      if (values.add(value)) {
        wordsLeft -= words.size();
      }
    }
    return values;
  }

  private void recordValuesGivenBy(Node node, Set<Value> used) {
    List<String> words = root.longer.isEmpty() ? List.of() : Words.of(node.output());
    for (int start = 0; start < words.size(); start++) {
      Value value = root.longer.get(words.get(start));
      for (int next = start + 1; value != null; next++) {
        value.mentionedBy(node, used.contains(value));
        value = next < words.size() ? value.longer.get(words.get(next)) : null;
      }
    }
  }

  private static List<Integer> sources(Set<Value> values, boolean failed) {
    if (values.isEmpty()) {
      return List.of();
    }
    Map<Integer, Integer> given = new HashMap<>();
    for (Value used : values) {
      Value value = failed ? used.longestKnownStart() : used;
      if (value.origin != null) {
        given.merge(value.origin.id(), 1, Integer::sum);
      }
      if (value.latest != null) {
        given.merge(value.latest.id(), 1, Integer::sum);
      }
    }
    Comparator<Integer> byValuesGiven = Comparator.comparing(id -> given.getOrDefault(id, 0));
    return given.keySet().stream()
        .sorted(byValuesGiven.thenComparing(Comparator.naturalOrder()).reversed())
        .limit(MAX_SOURCES)
        .sorted()
        .toList();
  }

  /** A node of the trie: a sequence of words, and where it was last seen. */
  private static final class Value {
    final Map<String, Value> longer = new HashMap<>(2);
    final @Nullable Value shorter;
    @Nullable Node origin;
    @Nullable Node latest;

    Value(@Nullable Value shorter) {
      this.shorter = shorter;
    }

    Value followedBy(String word) {
      return longer.computeIfAbsent(word, unused -> new Value(this));
    }

    Value longestKnownStart() {
      return origin != null || shorter == null ? this : shorter.longestKnownStart();
    }

    void mentionedBy(Node node, boolean echo) {
      // An error that quotes a bad argument does not make the value known.
      if (echo && node.status() != Status.SUCCEEDED) {
        return;
      }
      latest = node;
      if (!echo || origin == null) {
        origin = node;
      }
    }
  }
}
