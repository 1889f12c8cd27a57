package dev.repairscope.workflow.internal.patch;

import dev.repairscope.Tier;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlNode;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.Fields;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepReader;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A model's reply to a request for revision.
 *
 * @param arguments new arguments for the pending call, if that is the reply
 * @param replacements by the number that a step had in the request
 */
public record Patch(
    @Nullable Template arguments, Map<Integer, List<Step>> replacements, boolean widen) {

  /** Reads a reply, and refuses one that is not exactly one operation. */
  public static Patch read(String reply) {
    List<String> operations = List.of("keep", "args", "replace", "widen");
    Fields fields = new Fields(Documents.read(Documents.unfenced(reply), "patch"), "the patch");
    fields.allow(operations);
    if (operations.stream().filter(fields::has).count() != 1) {
      throw fields.fault("give exactly one of " + String.join(", ", operations));
    }
    return new Patch(
        fields.has("args") ? StepReader.arguments(fields.get("args")) : null,
        fields.has("replace") ? replacements(fields.get("replace")) : Map.of(),
        fields.has("widen"));
  }

  /** The tier that it needs. */
  public Tier tier() {
    return !replacements.isEmpty() ? Tier.FULL : arguments != null ? Tier.ARG : Tier.KEEP;
  }

  private static Map<Integer, List<Step>> replacements(YamlNode node) {
    if (!(node instanceof YamlNode.Mapping mapping)) {
      throw Documents.fault(node.place(), "replace needs step numbers, each with a list of steps");
    }
    StepReader reader = new StepReader();
    Map<Integer, List<Step>> replacements = new TreeMap<>();
    for (YamlNode.Entry entry : mapping.entries()) {
      if (!entry.key().matches("[1-9]\\d{0,8}")) {
        throw Documents.fault(entry.place(), Place.quote(entry.key()) + " is no step number");
      }
      replacements.put(Integer.valueOf(entry.key()), reader.steps(entry.value()));
    }
    return replacements;
  }
}
