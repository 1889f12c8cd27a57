package dev.repairscope.benchmarks.alfworld;

import dev.repairscope.benchmarks.alfworld.Game.Item;
import dev.repairscope.benchmarks.alfworld.Game.Receptacle;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the player sees, in ALFWorld's words. */
final class Descriptions {
  static final String HELP =
      """
      Available commands:
        look:                             look around your current location
        inventory:                        check your current inventory
        go to (receptacle):               move to a receptacle
        open (receptacle):                open a receptacle
        close (receptacle):               close a receptacle
        take (object) from (receptacle):  take an object from a receptacle
        move (object) to (receptacle):  place an object in or on a receptacle
        examine (something):              examine a receptacle or an object
        use (object):                     use an object
        heat (object) with (receptacle):  heat an object using a receptacle
        clean (object) with (receptacle): clean an object using a receptacle
        cool (object) with (receptacle):  cool an object using a receptacle
        slice (object) with (object):     slice an object using a sharp object
      """;

  private final Room room;

  Descriptions(Room room) {
    this.room = room;
  }

  String surroundings() {
    List<Receptacle> here = room.receptaclesHere();
    if (here.isEmpty()) {
      return middle("nothing");
    }
    return "You are facing the %s. Next to it, you see %s."
        .formatted(list(here.stream().map(Receptacle::name)), items(movedAmong(here)));
  }

  /** ALFWorld lists an object that is here once for each receptacle here that it has left. */
  private Stream<Item> movedAmong(List<Receptacle> here) {
    return room.game.items().stream()
        .filter(item -> room.locationsOf(item).contains(room.location))
        .flatMap(
            item ->
                here.stream()
                    .filter(place -> room.vacatedBy(item).contains(place.name()))
                    .map(place -> item));
  }

  String overview() {
    return middle(list(room.game.receptacles().stream().map(place -> "a " + place.name())));
  }

  String inventory() {
    return room.held == null
        ? "You are not carrying anything."
        : "You are carrying: a " + room.held.name() + ".";
  }

  String of(Receptacle receptacle) {
    String name = receptacle.name();
    if (room.isClosed(receptacle)) {
      return "The " + name + " is closed.";
    }
    String contents = items(room.contents(receptacle).stream());
    return room.traits(name).contains(Trait.OPENABLE)
        ? "The " + name + " is open. In it, you see " + contents + "."
        : "On the " + name + ", you see " + contents + ".";
  }

  String of(Item item) {
    String name = item.name();
    Set<Trait> traits = room.traits(name);
    if (traits.contains(Trait.IS_RECEPTACLE_OBJECT)) {
      Stream<Item> inside = room.game.items().stream().filter(it -> it.container().equals(name));
      return "This is a normal " + name + ". In it, you see " + items(inside) + ".";
    }
    String state = state(traits);
    return state.isEmpty()
        ? "There's nothing special about " + name + "."
        : "This is a " + state + " " + name + ".";
  }

  private static String state(Set<Trait> traits) {
    String heat =
        traits.contains(Trait.IS_HOT) ? "hot" : traits.contains(Trait.IS_COOL) ? "cool" : "";
    String clean = traits.contains(Trait.IS_CLEAN) ? "clean" : "";
    String state = heat + (heat.isEmpty() || clean.isEmpty() ? "" : " and ") + clean;
    if (traits.contains(Trait.IS_SLICED)) {
      return (state + " sliced").strip();
    }
    return state.equals("cool") ? "cold" : state;
  }

  private static String middle(String seen) {
    return "You are in the middle of a room. Looking quickly around you, you see " + seen + ".";
  }

  private static String items(Stream<Item> items) {
    return list(items.map(item -> "a " + item.name()));
  }

  private static String list(Stream<String> entries) {
    List<String> all = entries.toList();
    int last = all.size() - 1;
    if (last < 1) {
      return all.isEmpty() ? "nothing" : all.get(0);
    }
    return String.join(", ", all.subList(0, last)) + ", and " + all.get(last);
  }
}
