package dev.repairscope.internal.tree;

import dev.repairscope.RepairListener;
import java.util.List;

/** A listener that stands for others, and shows them so that a tracer among them is found. */
public interface ListenerGroup extends RepairListener {
  List<RepairListener> members();
}
