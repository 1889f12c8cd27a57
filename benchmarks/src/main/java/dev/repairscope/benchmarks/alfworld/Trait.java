package dev.repairscope.benchmarks.alfworld;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What can be true of one object or receptacle: ALFWorld's PDDL predicates of one argument. */
public enum Trait {
  OPENABLE,
  OPENED,
  PICKUPABLE,
  CLEANABLE,
  HEATABLE,
  COOLABLE,
  SLICEABLE,
  TOGGLEABLE,
  IS_RECEPTACLE_OBJECT,
  IS_CLEAN,
  IS_HOT,
  IS_COOL,
  IS_SLICED,
  IS_TOGGLED;

  private final String predicate = name().replace("_", "").toLowerCase(Locale.ROOT);

  static Optional<Trait> ofPredicate(String predicate) {
    return Arrays.stream(values()).filter(trait -> trait.predicate.equals(predicate)).findFirst();
  }
}
