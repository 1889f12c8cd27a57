package dev.repairscope.benchmarks.compare;

import java.util.List;

/** What was sent to one game and what came back, with outages and repairs in square brackets. */
record GameTrace(String game, String task, boolean solved, int steps, List<String> lines) {}
