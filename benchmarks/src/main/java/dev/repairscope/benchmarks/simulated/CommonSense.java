package dev.repairscope.benchmarks.simulated;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What anyone knows of a home: where things tend to be, and what has a door. */
final class CommonSense {
  private static final Set<String> WITH_DOOR =
      Set.of("cabinet", "drawer", "fridge", "microwave", "safe");
  private static final Map<String, List<String>> USUAL_PLACES = new HashMap<>();

  static {
    usually(
        "apple bread egg lettuce potato tomato",
        "countertop diningtable fridge sinkbasin microwave garbagecan");
    usually(
        "bowl cup mug plate",
        "countertop diningtable desk coffeemachine sinkbasin shelf microwave fridge cabinet");
    usually("kettle pan pot", "stoveburner countertop diningtable sinkbasin fridge cabinet");
    usually(
        "butterknife fork knife ladle spatula spoon", "countertop diningtable sinkbasin drawer");
    usually("peppershaker saltshaker", "countertop diningtable shelf cabinet drawer");
    usually(
        "candle cloth dishsponge soapbar soapbottle spraybottle tissuebox toiletpaper",
        "countertop toilet sinkbasin bathtubbasin shelf garbagecan cabinet");
    usually("book laptop newspaper pillow remotecontrol", "bed sofa armchair desk coffeetable");
  }

  private static final List<String> SURFACES =
      List.of("desk", "dresser", "sidetable", "diningtable", "coffeetable", "countertop", "shelf");

  private CommonSense() {}

  static boolean hasDoor(String receptacle) {
    return WITH_DOOR.contains(Call.typeOf(receptacle));
  }

  /** Likely places first, then other surfaces, then what must be opened; low numbers first. */
  static Comparator<String> searchOrder(String objectType) {
    List<String> usual = USUAL_PLACES.getOrDefault(objectType, SURFACES);
    return Comparator.<String>comparingInt(
            name -> {
              int rank = usual.indexOf(Call.typeOf(name));
              return rank < 0 ? usual.size() : rank;
            })
        .thenComparing(CommonSense::hasDoor)
        .thenComparing(Call::typeOf)
        .thenComparingInt(String::length)
        .thenComparing(Comparator.naturalOrder());
  }

  private static void usually(String objects, String places) {
    List.of(objects.split(" ")).forEach(it -> USUAL_PLACES.put(it, List.of(places.split(" "))));
  }
}
