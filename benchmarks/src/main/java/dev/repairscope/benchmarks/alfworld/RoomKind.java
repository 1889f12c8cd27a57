package dev.repairscope.benchmarks.alfworld;

import static dev.repairscope.benchmarks.alfworld.Trait.CLEANABLE;
import static dev.repairscope.benchmarks.alfworld.Trait.COOLABLE;
import static dev.repairscope.benchmarks.alfworld.Trait.HEATABLE;
import static dev.repairscope.benchmarks.alfworld.Trait.IS_RECEPTACLE_OBJECT;

import java.util.List;
import java.util.Set;

/** What generated rooms are furnished from. */
record RoomKind(List<Furniture> furniture, List<Goods> goods) {
  /** Between {@code least} and {@code most} receptacles of one type. */
  record Furniture(String type, int least, int most, boolean openable) {}

  /** Types of object with the same traits, and the types of receptacle that may hold them. */
  record Goods(List<String> types, List<String> places, Set<Trait> traits) {}

  static final RoomKind KITCHEN =
      new RoomKind(
          List.of(
              closed("cabinet", 4, 9),
              open("countertop", 1, 3),
              open("diningtable", 0, 1),
              closed("drawer", 2, 6),
              closed("fridge", 1, 1),
              open("garbagecan", 1, 1),
              closed("microwave", 1, 1),
              open("shelf", 0, 3),
              open("sinkbasin", 1, 1),
              open("stoveburner", 4, 4)),
          List.of(
              goods(
                  "apple egg potato tomato",
                  "countertop diningtable fridge garbagecan microwave sinkbasin",
                  CLEANABLE,
                  HEATABLE,
                  COOLABLE),
              goods(
                  "cup mug plate",
                  "cabinet countertop diningtable fridge microwave shelf sinkbasin",
                  CLEANABLE,
                  HEATABLE,
                  COOLABLE,
                  IS_RECEPTACLE_OBJECT),
              goods(
                  "pan pot",
                  "cabinet countertop diningtable stoveburner",
                  CLEANABLE,
                  COOLABLE,
                  IS_RECEPTACLE_OBJECT),
              goods(
                  "fork knife spatula spoon", "countertop diningtable drawer sinkbasin", CLEANABLE),
              goods("peppershaker saltshaker", "cabinet countertop diningtable drawer shelf")));

  static final RoomKind BEDROOM =
      new RoomKind(
          List.of(
              open("bed", 1, 1),
              open("desk", 1, 2),
              closed("drawer", 3, 8),
              open("dresser", 0, 1),
              open("garbagecan", 1, 1),
              closed("safe", 0, 1),
              open("shelf", 2, 6),
              open("sidetable", 1, 2)),
          List.of(
              goods("book cellphone laptop", "bed desk dresser sidetable"),
              goods("cd creditcard keychain watch", "desk drawer dresser safe shelf sidetable"),
              goods("pen pencil", "desk drawer dresser garbagecan shelf sidetable"),
              goods("alarmclock statue vase", "desk dresser shelf sidetable")));

  static final RoomKind BATHROOM =
      new RoomKind(
          List.of(
              open("bathtubbasin", 0, 1),
              closed("cabinet", 2, 4),
              open("countertop", 1, 1),
              closed("drawer", 0, 4),
              open("garbagecan", 1, 1),
              open("sinkbasin", 1, 2),
              open("toilet", 1, 1)),
          List.of(
              goods(
                  "cloth soapbar",
                  "bathtubbasin cabinet countertop drawer garbagecan sinkbasin toilet",
                  CLEANABLE),
              goods(
                  "candle soapbottle spraybottle tissuebox toiletpaper",
                  "cabinet countertop drawer garbagecan toilet")));

  private static Furniture open(String type, int least, int most) {
    return new Furniture(type, least, most, false);
  }

  private static Furniture closed(String type, int least, int most) {
    return new Furniture(type, least, most, true);
  }

  private static Goods goods(String types, String places, Trait... traits) {
    return new Goods(List.of(types.split(" ")), List.of(places.split(" ")), Set.of(traits));
  }
}
