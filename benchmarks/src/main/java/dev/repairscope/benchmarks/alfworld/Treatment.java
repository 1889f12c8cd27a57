package dev.repairscope.benchmarks.alfworld;

import java.util.Locale;
import java.util.Set;

/** What an appliance does to the object in the player's hands. Its door may stay shut. */
public enum Treatment {
  CLEAN("clean", "sinkbasin", Trait.CLEANABLE, Trait.IS_CLEAN),
  HEAT("hot", "microwave", Trait.HEATABLE, Trait.IS_HOT),
  COOL("cool", "fridge", Trait.COOLABLE, Trait.IS_COOL);

  final Trait needs;
  final Trait gives;
  private final String adjective;
  private final String appliance;

  Treatment(String adjective, String appliance, Trait needs, Trait gives) {
    this.adjective = adjective;
    this.appliance = appliance;
    this.needs = needs;
    this.gives = gives;
  }

  public String verb() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How a task asks for the result, as in "a hot egg". */
  public String adjective() {
    return adjective;
  }

  /** The type of receptacle that does it. */
  public String appliance() {
    return appliance;
  }

  boolean worksWith(String receptacleType) {
    return receptacleType.equals(appliance) || (this == CLEAN && receptacleType.equals("sink"));
  }

  void apply(Set<Trait> traits) {
    if (this != CLEAN) {
      traits.remove(Trait.IS_HOT);
      traits.remove(Trait.IS_COOL);
    }
    traits.add(gives);
  }
}
