package dev.repairscope.benchmarks.alfworld;

import java.util.Set;

/** What wins a game. These two forms cover ALFWorld's six task types. */
public sealed interface Goal {
  /** One receptacle of a type holds {@code count} objects of a type, each with the traits. */
  record Put(String objectType, Set<Trait> traits, int count, String receptacleType)
      implements Goal {}

  /** The player holds an object of a type, beside a lamp that has been switched on. */
  record Inspect(String objectType, String lampType) implements Goal {}
}
