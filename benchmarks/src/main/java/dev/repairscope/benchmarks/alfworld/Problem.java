package dev.repairscope.benchmarks.alfworld;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.repairscope.benchmarks.alfworld.Game.Item;
import dev.repairscope.benchmarks.alfworld.Game.Receptacle;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the scene and the goal out of a game's PDDL problem. */
final class Problem {
  private record Subject(String predicate, String id) {}

  private final SortedMap<String, String> sorts = new TreeMap<>();
  private final Map<String, Set<Trait>> traits = new HashMap<>();
  private final Map<Subject, List<String>> relations = new HashMap<>();
  private final Expression definition;
  private final Names names;

  /** Throws {@link IllegalArgumentException}, with the cause in words, on what is no such game. */
  Problem(String pddl) {
    definition = Expression.parse(pddl).child("define");
    declare(definition.child(":objects"));
    names = new Names(sorts.keySet());
    definition.child(":init").children().forEach(this::record);
  }

  Game toGame(String id, Grammar grammar, String task, List<String> walkthrough) {
    return new Game(
        id,
        grammar,
        task,
        goal(),
        names.of(definition.child(":init").child("atlocation").argument(2)),
        idsOf("receptacle", "receptacleatlocation").stream().map(this::receptacle).toList(),
        idsOf("object", "objecttype").stream().map(this::item).toList(),
        walkthrough.stream().map(names::in).toList());
  }

  private void declare(Expression objects) {
    List<String> pending = new ArrayList<>();
    for (int i = 1; i < objects.words().size(); i++) {
      if (objects.argument(i).equals("-") && i + 1 < objects.words().size()) {
        String sort = objects.argument(++i);
        pending.forEach(id -> sorts.put(id, sort));
        pending.clear();
      } else {
        pending.add(objects.argument(i));
      }
    }
  }

  private void record(Expression fact) {
    if (fact.words().size() == 3) {
      relations
          .computeIfAbsent(new Subject(fact.head(), fact.argument(1)), key -> new ArrayList<>())
          .add(fact.argument(2));
    } else {
      Trait.ofPredicate(fact.head())
          .ifPresent(
              trait ->
                  traits
                      .computeIfAbsent(fact.argument(1), id -> EnumSet.noneOf(Trait.class))
                      .add(trait));
    }
  }

  /** Files also declare every kind of thing as a bare word, of which no fact speaks. */
  private List<String> idsOf(String sort, String predicate) {
    List<String> ids = sorts.keySet().stream().filter(id -> !all(predicate, id).isEmpty()).toList();
    if (ids.isEmpty()) {
      throw new IllegalArgumentException("its room has no " + sort);
    }
    return ids;
  }

  private Receptacle receptacle(String id) {
    String type = one("receptacletype", id);
    return new Receptacle(
        names.of(id),
        type(type),
        names.of(one("receptacleatlocation", id)),
        traitsOf(id),
        all("cancontain", type).stream().map(Problem::type).collect(toUnmodifiableSet()));
  }

  private Item item(String id) {
    return new Item(
        names.of(id),
        type(one("objecttype", id)),
        traitsOf(id),
        named("inreceptacle", id),
        named("objectatlocation", id),
        all("inreceptacleobject", id).stream().map(names::of).findFirst().orElse(""));
  }

  private Goal goal() {
    List<Expression> terms = definition.child(":goal").descendants().toList();
    List<String> objectTypes = typesIn(terms, "objecttype");
    List<String> receptacleTypes = typesIn(terms, "receptacletype");
    Set<Trait> wanted =
        terms.stream()
            .flatMap(term -> Trait.ofPredicate(term.head()).stream())
            .collect(toUnmodifiableSet());
    if (wanted.contains(Trait.IS_TOGGLED) && objectTypes.size() == 2) {
      return new Goal.Inspect(objectTypes.get(1), objectTypes.get(0));
    }
    if (Set.copyOf(objectTypes).size() == 1 && Set.copyOf(receptacleTypes).size() == 1) {
      return new Goal.Put(objectTypes.get(0), wanted, objectTypes.size(), receptacleTypes.get(0));
    }
    throw new IllegalArgumentException("its goal is none of ALFWorld's six task types");
  }

  private static List<String> typesIn(List<Expression> terms, String predicate) {
    return terms.stream()
        .filter(term -> term.head().equals(predicate))
        .map(term -> type(term.argument(2)))
        .toList();
  }

  private static String type(String id) {
    return id.endsWith("type") ? id.substring(0, id.length() - "type".length()) : id;
  }

  private Set<Trait> traitsOf(String id) {
    return Set.copyOf(traits.getOrDefault(id, Set.of()));
  }

  private Set<String> named(String predicate, String id) {
    return all(predicate, id).stream().map(names::of).collect(toUnmodifiableSet());
  }

  private List<String> all(String predicate, String id) {
    return relations.getOrDefault(new Subject(predicate, id), List.of());
  }

  private String one(String predicate, String id) {
    return all(predicate, id).stream()
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + id + "' has no " + predicate));
  }
}
