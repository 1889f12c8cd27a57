package dev.repairscope.benchmarks.alfworld;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.repairscope.benchmarks.alfworld.Game.Item;
import dev.repairscope.benchmarks.alfworld.Game.Receptacle;
import dev.repairscope.benchmarks.alfworld.RoomKind.Furniture;
import dev.repairscope.benchmarks.alfworld.RoomKind.Goods;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes games like ALFWorld's from a seed, taking its six task types in turn. It draws a room and a
 * task, and draws again until the task is possible and not already done.
 */
public final class GameGenerator {
  private static final String LAMP = "desklamp";
  private static final int TASK_TYPES = 6;

  /** As in the real scenes, a drawer often shares its location with the one before it. */
  private static final double STACKED_DRAWERS = 0.2;

  private final String id;
  private final Random random;
  private final List<Receptacle> receptacles = new ArrayList<>();
  private final List<Item> items = new ArrayList<>();

  private GameGenerator(String id, Random random) {
    this.id = id;
    this.random = random;
  }

  /** The first games of a seed's endless series, each with a walkthrough. */
  public static List<Game> generate(long seed, int count) {
    Random seeds = new Random(seed);
    return IntStream.range(0, count)
        .mapToObj(index -> generate(seed, index, new Random(seeds.nextLong())))
        .toList();
  }

  private static Game generate(long seed, int index, Random random) {
    Optional<Game> game = Optional.empty();
    while (game.isEmpty()) {
      game = new GameGenerator("generated/" + seed + "-" + index, random).draw(index % TASK_TYPES);
    }
    return game.get();
  }

  private Optional<Game> draw(int taskType) {
    furnish(pick(List.of(RoomKind.KITCHEN, RoomKind.BEDROOM, RoomKind.BATHROOM)));
    return switch (taskType) {
      case 0 -> place(1, null);
      case 1 -> place(1, Treatment.CLEAN);
      case 2 -> place(1, Treatment.HEAT);
      case 3 -> place(1, Treatment.COOL);
      case 4 -> place(2, null);
      default -> inspect();
    };
  }

  private void furnish(RoomKind kind) {
    int location = 0;
    for (Furniture furniture : kind.furniture()) {
      String type = furniture.type();
      Set<String> accepted =
          kind.goods().stream()
              .filter(goods -> goods.places().contains(type))
              .flatMap(goods -> goods.types().stream())
              .collect(toUnmodifiableSet());
      Set<Trait> traits = furniture.openable() ? Set.of(Trait.OPENABLE) : Set.of();
      int count = random.nextInt(furniture.least(), furniture.most() + 1);
      for (int number = count; number > 0; number--) {
        if (number == count || !type.equals("drawer") || random.nextDouble() > STACKED_DRAWERS) {
          location++;
        }
        receptacles.add(
            new Receptacle(type + " " + number, type, "loc " + location, traits, accepted));
      }
    }
    kind.goods().forEach(this::scatter);
    ofType("desk").stream()
        .findFirst()
        .ifPresent(desk -> add(LAMP, 1, Set.of(Trait.TOGGLEABLE), desk));
    items.sort(Comparator.comparing(Item::type));
  }

  private void scatter(Goods goods) {
    Set<Trait> traits = new HashSet<>(goods.traits());
    traits.add(Trait.PICKUPABLE);
    List<String> places = goods.places().stream().filter(it -> !ofType(it).isEmpty()).toList();
    for (String type : goods.types()) {
      for (int number = random.nextInt(4); number > 0; number--) {
        add(type, number, traits, pick(ofType(pick(places))));
      }
    }
  }

  private void add(String type, int number, Set<Trait> traits, Receptacle in) {
    items.add(
        new Item(
            type + " " + number,
            type,
            Set.copyOf(traits),
            Set.of(in.name()),
            Set.of(in.location()),
            ""));
  }

  private Optional<Game> place(int count, @Nullable Treatment treatment) {
    if (items.isEmpty()) {
      return Optional.empty();
    }
    String type = pick(items).type();
    Receptacle target = pick(receptacles);
    List<Item> candidates = items.stream().filter(item -> item.type().equals(type)).toList();
    if (candidates.size() < count
        || candidates.stream().anyMatch(item -> home(item).startsWith(target.type()))
        || (treatment != null && treatment.appliance().equals(target.type()))) {
      return Optional.empty();
    }
    List<String> commands = new ArrayList<>();
    for (Item item : candidates.subList(0, count)) {
      commands.addAll(fetch(item));
      if (treatment != null) {
        String appliance = treatment.appliance() + " 1";
        commands.add("go to " + appliance);
        commands.add(treatment.verb() + " " + item.name() + " with " + appliance);
      }
      commands.addAll(reach(target.name()));
      commands.add(Grammar.MOVE.put(item.name(), target.name()));
    }
    Set<Trait> traits = treatment == null ? Set.of() : Set.of(treatment.gives);
    String task = pick(wordings(count, treatment)).formatted(type, target.type());
    return ifWon(task, new Goal.Put(type, traits, count, target.type()), commands);
  }

  private static List<String> wordings(int count, @Nullable Treatment treatment) {
    if (treatment != null) {
      return List.of(
          "put a " + treatment.adjective() + " %s in %s.",
          treatment.verb() + " some %s and put it in %s.");
    }
    return count == 1
        ? List.of("put a %s in %s.", "put some %s on %s.")
        : List.of("put two %s in %s.", "find two %s and put them in %s.");
  }

  private Optional<Game> inspect() {
    Optional<Item> lamp = items.stream().filter(item -> item.type().equals(LAMP)).findFirst();
    if (lamp.isEmpty()) {
      return Optional.empty();
    }
    Item item = pick(items);
    List<String> commands = fetch(item);
    commands.addAll(List.of("go to " + home(lamp.get()), "use " + lamp.get().name()));
    String wording = pick(List.of("look at %s under the %s.", "examine the %s with the %s."));
    return ifWon(
        wording.formatted(item.type(), LAMP), new Goal.Inspect(item.type(), LAMP), commands);
  }

  /** Plays the commands, and keeps those that the game accepts as the walkthrough. */
  private Optional<Game> ifWon(String task, Goal goal, List<String> commands) {
    World world = new World(game(task, goal, List.of()));
    List<String> walkthrough = new ArrayList<>();
    for (String command : commands) {
      if (world.step(command).accepted()) {
        walkthrough.add(command);
      }
    }
    return world.won() ? Optional.of(game(task, goal, walkthrough)) : Optional.empty();
  }

  private Game game(String task, Goal goal, List<String> walkthrough) {
    return new Game(
        id,
        Grammar.MOVE,
        task,
        goal,
        "loc 0",
        List.copyOf(receptacles),
        List.copyOf(items),
        List.copyOf(walkthrough));
  }

  private static List<String> fetch(Item item) {
    List<String> commands = new ArrayList<>(reach(home(item)));
    commands.add("take " + item.name() + " from " + home(item));
    return commands;
  }

  private static List<String> reach(String receptacle) {
    return List.of("go to " + receptacle, "open " + receptacle);
  }

  private static String home(Item item) {
    return item.receptacles().iterator().next();
  }

  private List<Receptacle> ofType(String type) {
    return receptacles.stream().filter(receptacle -> receptacle.type().equals(type)).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
