package dev.repairscope.workflow.internal.plan;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a step stands in the workflow that a run began with. It is the same in every run of that
 * workflow, which is how a finished step is recognised.
 *
 * @param path such as {@code 3[2].1}, for the first step in the second pass of step 3
 * @param pass for a loop, the pass that comes next
 */
public record Position(String path, int pass) {
  private static final String ON_ERROR = ".on-error";

  /** Of a step that a revision wrote. */
  public static final Position NONE = new Position("", 1);

  /** Returns a call's on-error steps as its parts. */
  public List<Step> numberOnError(List<Step> steps) {
    return number(ON_ERROR, steps);
  }

  public boolean isInOnError() {
    return path.contains(ON_ERROR);
  }

  public boolean isKnown() {
    return !path.isEmpty();
  }

  /** Returns these steps as the parts of this one, each with its number after {@code label}. */
  public List<Step> number(String label, List<Step> parts) {
    return isKnown() ? numbered(path + label + ".", parts) : parts;
  }

  /** Returns a loop's body for the pass that comes next. */
  public List<Step> numberPass(List<Step> body) {
    return number("[" + pass + "]", body);
  }

  public Position nextPass() {
    return new Position(path, pass + 1);
  }

  public static List<Step> numbered(String prefix, List<Step> steps) {
    return IntStream.range(0, steps.size())
        .mapToObj(index -> steps.get(index).at(new Position(prefix + (index + 1), 1)))
        .toList();
  }
}
