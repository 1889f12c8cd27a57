package dev.repairscope.benchmarks.regions;

import dev.repairscope.internal.region.Bounds;
import dev.repairscope.internal.region.Selector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** WM-SAR's region for one graph, and how long it takes to find. */
record Selection(String id, List<String> nodes, double micros) {
  static List<Selection> timed(List<LabelledGraph> graphs, Bounds bounds, WarmTimer timer) {
    Selector selector = WmSarVariant.PAPER;
    double[] micros = timer.micros(graphs, labelled -> selector.select(labelled.graph(), bounds));
    List<Selection> selections = new ArrayList<>();
    for (LabelledGraph labelled : graphs) {
      int[] region = selector.select(labelled.graph(), bounds);
      List<String> names = Arrays.stream(region).sorted().mapToObj(labelled.names()::get).toList();
      selections.add(new Selection(labelled.id(), names, micros[selections.size()]));
    }
    return selections;
  }
}
