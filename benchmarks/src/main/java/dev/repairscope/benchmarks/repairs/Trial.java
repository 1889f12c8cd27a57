package dev.repairscope.benchmarks.repairs;

import dev.repairscope.benchmarks.models.Spend;
import java.util.List;

/**
 * One arm's repair of one failure.
 *
 * @param ran the calls that the repair made
 * @param refusals why the runtime stopped the repair or a reply
 * @param breaches calls outside the arm's permission
 */
record Trial(
    Verdict verdict, List<String> ran, List<String> refusals, int breaches, List<Spend> calls) {}
