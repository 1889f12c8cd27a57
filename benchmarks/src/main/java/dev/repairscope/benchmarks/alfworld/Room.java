package dev.repairscope.benchmarks.alfworld;

import dev.repairscope.benchmarks.alfworld.Game.Item;
import dev.repairscope.benchmarks.alfworld.Game.Receptacle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where everything is, and in what state, as a game goes on. */
final class Room {
  final Game game;
  String location;
  @Nullable Item held;

  private final Map<String, Set<Trait>> traits = new HashMap<>();
  private final Map<String, Set<String>> receptacles = new HashMap<>();
  private final Map<String, Set<String>> locations = new HashMap<>();
  private final Map<String, Set<String>> vacated = new HashMap<>();

  Room(Game game) {
    this.game = game;
    location = game.start();
    game.receptacles().forEach(place -> traits.put(place.name(), new HashSet<>(place.traits())));
    for (Item item : game.items()) {
      traits.computeIfAbsent(item.name(), name -> new HashSet<>()).addAll(item.traits());
      receptacles.put(item.name(), new HashSet<>(item.receptacles()));
      locations.put(item.name(), new HashSet<>(item.locations()));
    }
  }

  @Nullable Receptacle receptacle(String name) {
    return game.receptacles().stream().filter(it -> it.name().equals(name)).findAny().orElse(null);
  }

  @Nullable Item item(String name) {
    return game.items().stream().filter(it -> it.name().equals(name)).findAny().orElse(null);
  }

  /** The traits of an object or a receptacle, open to change. */
  Set<Trait> traits(String name) {
    return Objects.requireNonNull(traits.get(name));
  }

  Set<String> receptaclesOf(Item item) {
    return Objects.requireNonNull(receptacles.get(item.name()));
  }

  Set<String> locationsOf(Item item) {
    return Objects.requireNonNull(locations.get(item.name()));
  }

  /** The receptacles that an object was taken from and has not been put back in. */
  Set<String> vacatedBy(Item item) {
    return vacated.computeIfAbsent(item.name(), name -> new HashSet<>());
  }

  boolean isAt(Receptacle receptacle) {
    return receptacle.location().equals(location);
  }

  boolean isIn(Item item, Receptacle receptacle) {
    return receptaclesOf(item).contains(receptacle.name());
  }

  boolean isClosed(Receptacle receptacle) {
    Set<Trait> state = traits(receptacle.name());
    return state.contains(Trait.OPENABLE) && !state.contains(Trait.OPENED);
  }

  List<Receptacle> receptaclesHere() {
    return game.receptacles().stream().filter(this::isAt).toList();
  }

  List<Item> contents(Receptacle receptacle) {
    return game.items().stream().filter(item -> isIn(item, receptacle)).toList();
  }

  boolean meetsGoal() {
    if (game.goal() instanceof Goal.Inspect goal) {
      return held != null
          && held.type().equals(goal.objectType())
          && receptaclesHere().stream()
              .anyMatch(place -> count(place, goal.lampType(), Set.of(Trait.IS_TOGGLED)) > 0);
    }
    Goal.Put goal = (Goal.Put) game.goal();
    return game.receptacles().stream()
        .filter(place -> place.type().equals(goal.receptacleType()))
        .anyMatch(place -> count(place, goal.objectType(), goal.traits()) >= goal.count());
  }

  private long count(Receptacle place, String type, Set<Trait> wanted) {
    return game.items().stream()
        .filter(item -> item.type().equals(type) && isIn(item, place))
        .filter(item -> traits(item.name()).containsAll(wanted))
        .count();
  }
}
