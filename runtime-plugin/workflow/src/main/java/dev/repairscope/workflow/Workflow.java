package dev.repairscope.workflow;

import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlReader;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.StepReader;
import dev.repairscope.workflow.internal.plan.StepWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A workflow that the application supplies, read from YAML or JSON. Immutable. */
public final class Workflow {
  private final Definition definition;

  Workflow(Definition definition) {
    this.definition = definition;
  }

  /**
   * Reads a file. Its tools and references are checked when it is run or validated.
   *
   * @throws WorkflowException if it cannot be read or is not in the format
   */
  public static Workflow load(Path file) {
    try {
      return new Workflow(
          StepReader.workflow(TextFiles.read(file, YamlReader.MAX_BYTES), file.toString()));
    } catch (IOException e) {
      throw new WorkflowException(
          new Place(file.toString(), 0)
              .say(
                  "the workflow cannot be read: "
                      + (Files.exists(file) ? e.getMessage() : "there is no such file")),
          e);
    }
  }

  /**
   * Reads a text.
   *
   * @throws WorkflowException if it is not in the format
   */
  public static Workflow parse(String text) {
    return new Workflow(StepReader.workflow(text, "workflow"));
  }

  Definition definition() {
    return definition;
  }

  /** The workflow as JSON, which {@link #parse} reads back. */
  public String toJson() {
    return Values.pretty(StepWriter.workflow(definition));
  }

  @Override
  public String toString() {
    return toJson();
  }
}
