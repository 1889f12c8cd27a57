package dev.repairscope.benchmarks.compare;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The library's workflows as plain tools, with the same definitions, steps and answers. */
public final class Macros {
  private static final String KIND = "A kind, as in mug";
  private static final String PLACES = "All receptacles, likeliest first, with commas";

  private final Household house;

  Macros(Household house) {
    this.house = house;
  }

  @Tool("Find an object and put it in a receptacle")
  String findAndPut(@P(KIND) String object, String receptacle, @P(PLACES) String places) {
    return places.contains(receptacle)
        ? search(object, places, found -> deliver(take(found), receptacle))
        : "There is no " + receptacle + ".";
  }

  @Tool("Find an object, clean it and put it in a receptacle")
  String cleanAndPut(@P(KIND) String object, String receptacle, @P(PLACES) String places) {
    return treatAndPut(house::clean, "sinkbasin 1", object, receptacle, places);
  }

  @Tool("Find an object, heat it and put it in a receptacle")
  String heatAndPut(@P(KIND) String object, String receptacle, @P(PLACES) String places) {
    return treatAndPut(house::heat, "microwave 1", object, receptacle, places);
  }

  @Tool("Find an object, cool it and put it in a receptacle")
  String coolAndPut(@P(KIND) String object, String receptacle, @P(PLACES) String places) {
    return treatAndPut(house::cool, "fridge 1", object, receptacle, places);
  }

  @Tool("Find two objects of a kind and put them in a receptacle")
  String putTwo(@P(KIND) String object, String receptacle, @P(PLACES) String places) {
    if (!places.contains(receptacle)) {
      return "There is no " + receptacle + ".";
    }
    String last = "";
    int moved = 0;
    for (String place : split(places).stream().filter(it -> !it.equals(receptacle)).toList()) {
      last = look(place);
      List<String> found = namesOf(object, last);
      for (int i = 0; i < found.size() && moved < 2 && !isOver(last); i++, moved++) {
        if (i > 0) {
          house.goTo(place);
        }
        last = deliver(take(new Found(found.get(i), place)), receptacle);
      }
      if (moved == 2 || isOver(last)) {
        break;
      }
    }
    return last;
  }

  @Tool("Find an object and look at it under a lamp")
  String lookUnderLamp(
      @P(KIND) String object, @P("A kind, as in desklamp") String lamp, @P(PLACES) String places) {
    if (!lamp.contains("lamp")) {
      return "That is no lamp.";
    }
    return search(
        object,
        places,
        found -> {
          take(found);
          return search(lamp, places, light -> house.use(light.name()));
        });
  }

  private record Found(String name, String place) {}

  private String treatAndPut(
      BinaryOperator<String> treat,
      String appliance,
      String object,
      String receptacle,
      String places) {
    if (!places.contains(receptacle) || !places.contains(appliance)) {
      return "There is no " + receptacle + " or no " + appliance + ".";
    }
    return search(
        object,
        places,
        found -> {
          take(found);
          house.goTo(appliance);
          String unusedReply = treat.apply(found.name(), appliance);
          return deliver(found.name(), receptacle);
        });
  }

  private String search(String kind, String places, Function<Found, String> then) {
    String seen = "";
    for (String place : split(places)) {
      seen = look(place);
      List<String> found = namesOf(kind, seen);
      if (!found.isEmpty()) {
        return then.apply(new Found(found.get(0), place));
      }
      if (isOver(seen)) {
        break;
      }
    }
    return "No " + kind + " was found. " + seen;
  }

  private String look(String place) {
    String seen = orExamine(house.goTo(place), place);
    return seen.contains("closed") ? orExamine(house.open(place), place) : seen;
  }

  /** Receptacles can share a spot, and a reply can be lost, so a refusal is followed by a look. */
  private String orExamine(String reply, String place) {
    return reply.startsWith("Nothing") ? house.examine(place) : reply;
  }

  private String take(Found found) {
    house.take(found.name(), found.place());
    return found.name();
  }

  private String deliver(String object, String receptacle) {
    if (!house.goTo(receptacle).contains("you see")) {
      house.open(receptacle);
    }
    return house.put(object, receptacle);
  }

  private static boolean isOver(String reply) {
    return reply.contains("complete") || reply.contains("out of steps");
  }

  private static List<String> split(String places) {
    return Arrays.stream(places.split(",", -1)).map(String::strip).toList();
  }

  private static List<String> namesOf(String kind, String seen) {
    return Pattern.compile(" a (" + Pattern.quote(kind) + " [0-9]+)")
        .matcher(seen)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
