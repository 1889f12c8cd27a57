package dev.repairscope.peers;

/**
 * One piece of work for one ability.
 *
 * @param type peers are compared only on tasks of one type
 * @param purpose what the ability is for, as far as a description says
 */
record Task(String ability, String type, String purpose, Input input) {}
