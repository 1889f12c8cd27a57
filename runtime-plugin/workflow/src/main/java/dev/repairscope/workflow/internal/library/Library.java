package dev.repairscope.workflow.internal.library;

import dev.repairscope.internal.langchain4j.WorkflowLibrary;
import dev.repairscope.internal.policy.Folders;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.text.Spelling;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.StepReader;
import dev.repairscope.workflow.internal.plan.Validator;
import dev.repairscope.workflow.internal.plan.WorkflowPolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Reads the folder that {@code workflow.library} names. Core finds this class as a service. */
public final class Library implements WorkflowLibrary {
  /** What every provider takes as the name of a tool. */
  private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z_][\\w-]{0,63}");

  @Override
  public List<Saved> read(PolicyRules policy) {
    Map<String, Definition> byName = new LinkedHashMap<>();
    WorkflowPolicy.library(policy)
        .map(Folders::read)
        .orElse(Map.of())
        .forEach(
            (file, text) -> {
              Definition workflow = asTool(StepReader.workflow(text, file), file);
              Definition first = byName.put(Spelling.fold(workflow.name()), workflow);
              if (first != null) {
                throw Documents.fault(
                    workflow.place(),
                    "the name "
                        + Place.quote(workflow.name())
                        + " is taken at "
                        + first.place()
                        + "; rename one");
              }
            });
    return byName.values().stream().<Saved>map(SavedWorkflow::new).toList();
  }

  /** A workflow without a name has that of its file. */
  private static Definition asTool(Definition read, String file) {
    String name = read.name().isEmpty() ? file.replaceAll("^.*[/\\\\]|\\.\\w+$", "") : read.name();
    if (!TOOL_NAME.matcher(name).matches()) {
      throw Documents.fault(
          read.place(),
          Place.quote(name)
              + " cannot name a tool; give a name of up to 64 letters, digits, _ and -");
    }
    Map<String, Definition.Input> inputs = Objects.requireNonNullElse(read.inputs(), Map.of());
    Validator.requireInputs(read.steps(), inputs.keySet());

    return new Definition(read.place(), name, read.description(), inputs, read.steps());
  }
}
