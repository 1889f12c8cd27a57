package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.CallingTree;
import java.util.Set;

/**
 * A failure and what is known in hindsight.
 *
 * @param tree the run as it stood at the failure, with its data-flow edges
 * @param involved the ids of the other steps that had a part in it
 */
public record Lesson(CallingTree tree, int failedId, Set<Integer> involved) {
  public Lesson {
    involved = Set.copyOf(involved);
  }
}
