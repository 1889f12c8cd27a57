package dev.repairscope.benchmarks.alfworld;

import java.util.List;
import java.util.Set;

/**
 * A game before its first move. Everything goes by the name that the player sees, such as "mug 2",
 * and lists are in the order in which the game prints them.
 *
 * @param task the sentence that follows "Your task is to: "
 * @param start the player's first location
 * @param walkthrough commands that win, or none if the game came without them
 */
public record Game(
    String id,
    Grammar grammar,
    String task,
    Goal goal,
    String start,
    List<Receptacle> receptacles,
    List<Item> items,
    List<String> walkthrough) {

  /** Furniture or an appliance. Several may share a location. */
  public record Receptacle(
      String name, String type, String location, Set<Trait> traits, Set<String> acceptedTypes) {}

  /**
   * An object. The scenes come from a 3D simulator, so one may lie in several receptacles at once.
   *
   * @param container the object that it lies in, such as a bowl, or "" for none
   */
  public record Item(
      String name,
      String type,
      Set<Trait> traits,
      Set<String> receptacles,
      Set<String> locations,
      String container) {}
}
