package dev.repairscope.worldmodel.internal.graph;

import org.ejml.data.DMatrixRMaj;

/**
 * The world at one moment. Nothing changes its matrices once it is made.
 *
 * @param state a row of features for each node
 * @param actions what each node receives from the {@link ActionNodes} of the step that follows
 */
public record Frame(DMatrixRMaj state, Graph graph, Sparse actions) {}
