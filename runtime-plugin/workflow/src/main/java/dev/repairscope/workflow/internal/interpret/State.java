package dev.repairscope.workflow.internal.interpret;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.Position;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a run stands. Loops and branches are unfolded as they are reached, so the unfinished steps
 * are at all times a workflow themselves, and a revision only has to replace that.
 */
public final class State {

  private final Deque<Step> unfinished;
  private final List<Finished> finished = new ArrayList<>();
  private final Map<String, JsonNode> variables = new LinkedHashMap<>();
  private final Map<String, Integer> producers = new HashMap<>();
  private int taken;

  /**
   * A step that has run. A condition that was decided stands here as a check of its outcome.
   *
   * @param sources for each name that it read, the position of the finished step that had set it
   * @param node its node in the calling tree, or -1
   */
  public record Finished(Step step, Map<String, Integer> sources, int node) {}

  public State(List<Step> steps, JsonNode input) {
    unfinished = new ArrayDeque<>(Position.numbered("", steps));
    variables.put(Definition.INPUT, input);
  }

  /** The step that is pending or has failed. */
  public Step next() {
    return unfinished.getFirst();
  }

  public List<Step> unfinished() {
    return List.copyOf(unfinished);
  }

  public List<Finished> finished() {
    return Collections.unmodifiableList(finished);
  }

  public Map<String, JsonNode> variables() {
    return Collections.unmodifiableMap(variables);
  }

  /** The position of the finished step that gave a name its present value, or -1. */
  public int producer(String name) {
    return producers.getOrDefault(name, -1);
  }

  /** How many steps have been started. It names a moment of the run. */
  public int taken() {
    return taken;
  }

  boolean isDone() {
    return unfinished.isEmpty();
  }

  void take() {
    taken++;
  }

  /** Takes the next step off, as {@code done}, and puts what it unfolds into in its place. */
  void finish(Step done, Map<String, JsonNode> values, int node, List<Step> unfolded) {
    Map<String, Integer> sources = new LinkedHashMap<>();
    done.inputs().forEach(name -> sources.put(name, producer(name)));
    variables.putAll(values);
    values.keySet().forEach(name -> producers.put(name, finished.size()));
    finished.add(new Finished(done, sources, node));
    List<Integer> owners = unfinished.removeFirst().owners();
    for (int index = unfolded.size() - 1; index >= 0; index--) {
      unfinished.addFirst(unfolded.get(index).ownedBy(owners));
    }
  }

  /** Drops so many unfinished steps. */
  void skip(int count) {
    for (int skipped = 0; skipped < count; skipped++) {
      unfinished.removeFirst();
    }
  }

  /** Takes a name's value away, so that no step reads what an earlier pass left there. */
  void forget(String name) {
    variables.remove(name);
  }

  void replace(List<Step> steps) {
    unfinished.clear();
    unfinished.addAll(steps);
  }
}
