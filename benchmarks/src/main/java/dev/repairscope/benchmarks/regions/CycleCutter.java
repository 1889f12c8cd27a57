package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Best;
import dev.repairscope.internal.region.Region;
import dev.repairscope.internal.region.Spectrum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Beam search for a region that leaves no cycle, by relief alone. It serves where the bounds are so
 * tight that growth spends them on errors and leaves the loop that amplifies them.
 */
final class CycleCutter {
  private static final int BEAM_WIDTH = 8;
  private static final int BEAM_BRANCHES = 4;

  /** A region with the spectrum of what is outside it. */
  private record Cut(Region region, Spectrum outside) {}

  private CycleCutter() {}

  static List<Region> search(List<Region> starts, Spectrum whole) {
    List<Cut> beam = starts.stream().map(r -> new Cut(r, whole.without(r.nodes()))).toList();
    Set<BitSet> seen = new HashSet<>();
    while (!beam.isEmpty() && beam.stream().allMatch(cut -> cut.outside.radius() > 0)) {
      List<Cut> next = new ArrayList<>();
      for (Cut cut : beam) {
        for (int node : mostRelieving(cut)) {
          Region larger = new Region(cut.region);
          larger.add(node);
          if (seen.add(larger.members())) {
            next.add(new Cut(larger, cut.outside.without(node)));
          }
        }
      }
      next.sort(Comparator.comparingDouble(cut -> cut.outside.total()));
      beam = next.subList(0, Math.min(next.size(), BEAM_WIDTH));
    }
    return beam.stream().filter(cut -> cut.outside.radius() == 0).map(Cut::region).toList();
  }

  private static int[] mostRelieving(Cut cut) {
    Best best = new Best(BEAM_BRANCHES);
    BitSet frontier = cut.region.frontier();
    for (int v = frontier.nextSetBit(0); v >= 0; v = frontier.nextSetBit(v + 1)) {
      if (cut.region.admits(v)) {
        // A node on no cycle may still lead to one.
        best.offer(v, cut.outside.relief(v) + Double.MIN_NORMAL);
      }
    }
    return best.nodes();
  }
}
