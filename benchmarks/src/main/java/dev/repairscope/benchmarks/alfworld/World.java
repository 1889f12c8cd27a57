package dev.repairscope.benchmarks.alfworld;

import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.ALREADY_SO;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.HANDS_FULL;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_APPLICABLE;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_AT_LOCATION;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_HOLDING;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.RECEPTACLE_CLOSED;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.SYNTAX;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.WRONG_NAME;
import static dev.repairscope.benchmarks.alfworld.Observation.refused;

import dev.repairscope.benchmarks.alfworld.Game.Item;
import dev.repairscope.benchmarks.alfworld.Game.Receptacle;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One play of a game: commands in, observations out.
 *
 * <p>The rules are those of ALFWorld's PDDL domain (Shridhar et al., ICLR 2021), which all its
 * games share, so they are code here and a file's own {@code pddl_domain} is not interpreted.
 */
public final class World {
  private static final Pattern ON_ONE = Pattern.compile("(go to|open|close|examine|use) (.+)");
  private static final Pattern ON_TWO =
      Pattern.compile("(\\w+) (\\S+(?: \\S+)?) (from|to|in/on|with) (.+)");

  private final Game game;
  private final Room room;
  private final Descriptions describe;
  private boolean won;

  public World(Game game) {
    this.game = game;
    room = new Room(game);
    describe = new Descriptions(room);
  }

  /** The room and the task, as the game opens. */
  public String introduction() {
    return describe.overview() + "\n\nYour task is to: " + game.task();
  }

  /** Whether the goal has been reached at any time. */
  public boolean won() {
    return won;
  }

  public Observation step(String command) {
    Observation observation = perform(command.strip());
    won = won || (observation.accepted() && room.meetsGoal());
    return observation;
  }

  private Observation perform(String command) {
    Matcher one = ON_ONE.matcher(command);
    if (one.matches()) {
      return perform(one.group(1), one.group(2));
    }
    Matcher two = ON_TWO.matcher(command);
    if (two.matches()) {
      return perform(two.group(1) + " " + two.group(3), two.group(2), two.group(4));
    }
    return switch (command) {
      case "look" -> Observation.of(describe.surroundings());
      case "inventory" -> Observation.of(describe.inventory());
      case "help" ->
          game.grammar() == Grammar.MOVE ? Observation.of(Descriptions.HELP) : refused(SYNTAX);
      default -> refused(SYNTAX);
    };
  }

  private Observation perform(String verb, String name) {
    return switch (verb) {
      case "go to" -> on(name, this::goTo);
      case "open" -> on(name, door -> swing(door, true));
      case "close" -> on(name, door -> swing(door, false));
      case "use" -> use(name);
      default -> room.receptacle(name) == null ? examineItem(name) : on(name, this::examine);
    };
  }

  private Observation perform(String form, String object, String other) {
    if (form.equals(game.grammar().verb + " " + game.grammar().preposition)) {
      return on(object, other, this::put);
    }
    return switch (form) {
      case "take from" -> on(object, other, this::take);
      case "clean with" -> on(object, other, (item, at) -> treat(Treatment.CLEAN, item, at));
      case "heat with" -> on(object, other, (item, at) -> treat(Treatment.HEAT, item, at));
      case "cool with" -> on(object, other, (item, at) -> treat(Treatment.COOL, item, at));
      case "slice with" -> slice(object, other);
      default -> refused(SYNTAX);
    };
  }

  private Observation on(String name, Function<Receptacle, Observation> action) {
    Receptacle receptacle = room.receptacle(name);
    return receptacle == null ? refused(WRONG_NAME) : action.apply(receptacle);
  }

  private Observation on(
      String object, String place, BiFunction<Item, Receptacle, Observation> action) {
    Item item = room.item(object);
    return item == null
        ? refused(WRONG_NAME)
        : on(place, at -> room.isAt(at) ? action.apply(item, at) : refused(NOT_AT_LOCATION));
  }

  private Observation goTo(Receptacle place) {
    if (room.isAt(place)) {
      return refused(ALREADY_SO);
    }
    room.location = place.location();
    String arrival = game.grammar() == Grammar.MOVE ? place.name() : place.location();
    return Observation.of("You arrive at " + arrival + ". " + describe.of(place));
  }

  private Observation swing(Receptacle door, boolean open) {
    Set<Trait> traits = room.traits(door.name());
    if (!room.isAt(door)) {
      return refused(NOT_AT_LOCATION);
    }
    if (!traits.contains(Trait.OPENABLE)) {
      return refused(NOT_APPLICABLE);
    }
    boolean moved = open ? traits.add(Trait.OPENED) : traits.remove(Trait.OPENED);
    if (!moved) {
      return refused(ALREADY_SO);
    }
    return Observation.of(
        open
            ? "You open the " + door.name() + ". " + describe.of(door)
            : "You close the " + door.name() + ".");
  }

  private Observation take(Item item, Receptacle from) {
    if (room.isClosed(from)) {
      return refused(RECEPTACLE_CLOSED);
    }
    if (!room.isIn(item, from)) {
      return refused(WRONG_NAME);
    }
    if (room.held != null) {
      return refused(HANDS_FULL);
    }
    if (!item.traits().contains(Trait.PICKUPABLE)) {
      return refused(NOT_APPLICABLE);
    }
    room.held = item;
    room.receptaclesOf(item).remove(from.name());
    room.vacatedBy(item).add(from.name());
    room.locationsOf(item).remove(room.location);
    return Observation.of("You pick up the " + item.name() + " from the " + from.name() + ".");
  }

  private Observation put(Item item, Receptacle into) {
    if (!item.equals(room.held)) {
      return refused(NOT_HOLDING);
    }
    if (room.isClosed(into)) {
      return refused(RECEPTACLE_CLOSED);
    }
    if (!into.acceptedTypes().contains(item.type())) {
      return refused(NOT_APPLICABLE);
    }
    room.held = null;
    room.receptaclesOf(item).add(into.name());
    room.vacatedBy(item).remove(into.name());
    room.locationsOf(item).add(room.location);
    return Observation.of(
        "You " + game.grammar().put("the " + item.name(), "the " + into.name()) + ".");
  }

  private Observation treat(Treatment treatment, Item item, Receptacle appliance) {
    if (!item.equals(room.held)) {
      return refused(NOT_HOLDING);
    }
    if (!item.traits().contains(treatment.needs) || !treatment.worksWith(appliance.type())) {
      return refused(NOT_APPLICABLE);
    }
    treatment.apply(room.traits(item.name()));
    return Observation.of(
        "You %s the %s using the %s.".formatted(treatment.verb(), item.name(), appliance.name()));
  }

  private Observation use(String name) {
    Item lamp = room.item(name);
    if (lamp == null) {
      return refused(WRONG_NAME);
    }
    if (room.receptaclesHere().stream().noneMatch(place -> room.isIn(lamp, place))) {
      return refused(NOT_AT_LOCATION);
    }
    if (!lamp.traits().contains(Trait.TOGGLEABLE)) {
      return refused(NOT_APPLICABLE);
    }
    room.traits(name).add(Trait.IS_TOGGLED);
    return Observation.of("You turn on the " + name + ".");
  }

  private Observation slice(String name, String knifeName) {
    Item food = room.item(name);
    Item knife = room.item(knifeName);
    if (food == null || knife == null) {
      return refused(WRONG_NAME);
    }
    if (!room.locationsOf(food).contains(room.location)) {
      return refused(NOT_AT_LOCATION);
    }
    if (!knife.equals(room.held)) {
      return refused(NOT_HOLDING);
    }
    if (!food.traits().contains(Trait.SLICEABLE)
        || !Set.of("knife", "butterknife").contains(knife.type())) {
      return refused(NOT_APPLICABLE);
    }
    room.traits(name).add(Trait.IS_SLICED);
    return Observation.of("You sliced the " + name + " with the " + knifeName + ".");
  }

  private Observation examine(Receptacle place) {
    return room.isAt(place) ? Observation.of(describe.of(place)) : refused(NOT_AT_LOCATION);
  }

  private Observation examineItem(String name) {
    Item item = room.item(name);
    if (item == null) {
      return refused(WRONG_NAME);
    }
    return item.equals(room.held) ? Observation.of(describe.of(item)) : refused(NOT_HOLDING);
  }
}
