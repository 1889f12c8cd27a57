/** The models that benchmarks talk to: providers, saved replies, and what each call costs. */
@NullMarked
package dev.repairscope.benchmarks.models;

import org.jspecify.annotations.NullMarked;
