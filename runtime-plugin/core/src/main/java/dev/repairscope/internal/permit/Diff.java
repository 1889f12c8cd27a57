package dev.repairscope.internal.permit;

import java.util.ArrayList;
import java.util.List;

/** How one sequence differs from another, by their longest common subsequence. */
record Diff(List<String> removed, List<String> added, List<String> kept) {
  private static final long MAX_CELLS = 4_000_000;

  /**
   * If the two differ over too long a stretch to be compared, all of that stretch counts as
   * changed.
   */
  static Diff between(List<String> before, List<String> after) {
    int most = Math.min(before.size(), after.size());
    int head = commonHead(before, after);
    int tail = 0;
    while (head + tail < most
        && before.get(before.size() - 1 - tail).equals(after.get(after.size() - 1 - tail))) {
      tail++;
    }
    Diff diff =
        new Diff(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(before.subList(0, head)));
    diff.compare(
        before.subList(head, before.size() - tail), after.subList(head, after.size() - tail));
    diff.kept.addAll(before.subList(before.size() - tail, before.size()));
    return diff;
  }

  /** How many items both start with. */
  static int commonHead(List<String> one, List<String> other) {
    int head = 0;
    while (head < Math.min(one.size(), other.size()) && one.get(head).equals(other.get(head))) {
      head++;
    }
    return head;
  }

  private void compare(List<String> before, List<String> after) {
    int i = 0;
    int j = 0;
    if ((long) before.size() * after.size() <= MAX_CELLS) {
      int[][] common = new int[before.size() + 1][after.size() + 1];
      for (int a = before.size() - 1; a >= 0; a--) {
        for (int b = after.size() - 1; b >= 0; b--) {
          common[a][b] =
              before.get(a).equals(after.get(b))
                  ? common[a + 1][b + 1] + 1
                  : Math.max(common[a + 1][b], common[a][b + 1]);
        }
      }
      while (i < before.size() && j < after.size()) {
        if (before.get(i).equals(after.get(j))) {
          kept.add(before.get(i++));
          j++;
        } else if (common[i + 1][j] >= common[i][j + 1]) {
          removed.add(before.get(i++));
        } else {
          added.add(after.get(j++));
        }
      }
    }
    removed.addAll(before.subList(i, before.size()));
    added.addAll(after.subList(j, after.size()));
  }
}
