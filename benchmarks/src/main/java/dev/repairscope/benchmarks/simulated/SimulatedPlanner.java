package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.benchmarks.alfworld.Treatment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes, reviews and patches workflows, from the prompt alone.
 *
 * <p>Its rates are those that ControlScope reports for 87 ALFWorld games (Ning et al., arXiv
 * 2609.34313), and were fixed before any arms were compared. Whatever it writes, be it a first
 * plan, a new one or a patch, has a mistake at the same rate. It writes no reasoning, and never
 * edits an argument that was right.
 */
final class SimulatedPlanner {
  /** Under FULL review, 85 first plans succeeded where 79 had without. */
  private static final double CATCHES = 6.0 / 8;

  /** Replacements and invalid reviews, over the actions of the FULL and the ARG arm. */
  private static final double REWRITES = 31.0 / 1124;

  private static final double INVALID_UNDER_FULL = 16.0 / 1124;
  private static final double INVALID_UNDER_ARG = 51.0 / 1289;

  private static final String KEEP = "{\"keep\":true}";

  private final WorkflowPrompt prompt;
  private final Task task;
  private final Progress progress;
  private final Dice dice;
  private final boolean errs;

  private SimulatedPlanner(WorkflowPrompt prompt, Task task, Dice dice, boolean errs) {
    this.prompt = prompt;
    this.task = task;
    this.progress = new Progress(prompt.text());
    this.dice = dice;
    this.errs = errs;
  }

  /** {@code draft} tells a second try at one prompt from the first. */
  static String reply(WorkflowPrompt prompt, int draft, Dice dice, boolean errs) {
    return Task.in(prompt.goal())
        .map(
            task ->
                new SimulatedPlanner(prompt, task, dice.about(prompt.text(), draft), errs).reply())
        .orElse("I cannot do this.");
  }

  private String reply() {
    boolean mistaken = errs && happens("mistake", PlanMistake.RATE);
    PlanWriter writer =
        new PlanWriter(
            task,
            progress,
            mistaken ? PlanMistake.choose(task, dice.about("which")) : PlanMistake.NONE);
    if (prompt.wantsAWorkflow()) {
      ObjectNode workflow = PlanWriter.step();
      List<ObjectNode> steps = cannotGoOn() ? List.of() : writer.rest();
      workflow.putArray("steps").addAll(steps);
      return workflow.put("answer", steps.isEmpty() ? "I can do no more." : "Done.").toString();
    }
    return progress.isOver()
        ? KEEP
        : prompt.pending().map(call -> review(call, writer)).orElseGet(() -> mend(writer));
  }

  private String review(Call pending, PlanWriter writer) {
    boolean full = prompt.offers("replace");
    if (errs && happens("invalid", full ? INVALID_UNDER_FULL : INVALID_UNDER_ARG)) {
      return "The workflow looks right to me.";
    }
    boolean notices = !errs || happens("catch", CATCHES);
    if (notices && pending.receptacle().equals(task.target())) {
      return "{\"args\":"
          + new Call(pending.tool(), pending.object(), writer.destination()).arguments()
          + "}";
    }
    boolean rewrites = (notices && isDoomed(pending)) || (errs && happens("rewrite", REWRITES));
    return full && rewrites ? replaceAll(writer) : KEEP;
  }

  private boolean isDoomed(Call pending) {
    Treatment treatment = task.treatment();
    return pending.is("put")
        && (!progress.place().equals(pending.receptacle())
            || progress.isClosed(pending.receptacle())
            || (treatment != null && !progress.hasMade(treatment.verb())));
  }

  /** A local fix where the failed step suggests one, and otherwise all that is left. */
  private String mend(PlanWriter writer) {
    Map.Entry<Integer, JsonNode> failed = prompt.unfinished().firstEntry();
    JsonNode step = failed.getValue();
    if (step.path("call").asText().equals("put")) {
      return patch(Map.of(failed.getKey(), writer.deliver(step.at("/args/object").asText())));
    }
    if (step.path("check").asText().equals("it != ''")) {
      boolean forLamp =
          task.underLamp()
              && prompt.unfinished().values().stream()
                  .noneMatch(it -> it.path("call").asText().equals("take"));
      return patch(Map.of(failed.getKey(), writer.search(forLamp ? task.target() : task.object())));
    }
    return replaceAll(writer);
  }

  private String replaceAll(PlanWriter writer) {
    if (!prompt.showsAllUnfinished()) {
      return prompt.offers("widen") ? "{\"widen\":true}" : KEEP;
    }
    List<ObjectNode> rest = writer.rest();
    Map<Integer, List<ObjectNode>> replacements = new TreeMap<>();
    prompt
        .unfinished()
        .forEach(
            (number, step) -> {
              if (!step.has("answer")) {
                replacements.put(number, replacements.isEmpty() ? rest : List.of());
              }
            });
    return rest.isEmpty() || cannotGoOn() ? KEEP : patch(replacements);
  }

  /**
   * The treated object is in its place and the game is not won: the treatment's request was lost.
   */
  private boolean cannotGoOn() {
    return !progress.treated().isEmpty() && progress.held().isEmpty();
  }

  private static String patch(Map<Integer, List<ObjectNode>> replacements) {
    ObjectNode patch = PlanWriter.step();
    ObjectNode steps = patch.putObject("replace");
    replacements.forEach((number, list) -> steps.putArray(number.toString()).addAll(list));
    return patch.toString();
  }

  private boolean happens(String what, double chance) {
    return dice.about(what).roll() < chance;
  }
}
