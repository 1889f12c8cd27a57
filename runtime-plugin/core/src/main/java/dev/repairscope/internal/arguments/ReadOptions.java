package dev.repairscope.internal.arguments;

/**
 * How the arguments of one tool are read.
 *
 * @param normalize whether arguments that do not fit may be rewritten
 * @param check whether an object that does not fit is a fault; if not, it passes
 * @param readOnly whether the tool is taken to have no effect, so that a stray key, or prose after
 *     the arguments, can be left out
 */
public record ReadOptions(boolean normalize, boolean check, boolean readOnly) {}
