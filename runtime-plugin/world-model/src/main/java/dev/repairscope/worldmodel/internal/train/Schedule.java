package dev.repairscope.worldmodel.internal.train;

/**
 * How long and how fast to train.
 *
 * @param batch transitions drawn for each step. Rollout consistency draws half as many rollouts.
 * @param rate Adam's learning rate
 */
public record Schedule(int steps, int batch, double rate, long seed) {}
