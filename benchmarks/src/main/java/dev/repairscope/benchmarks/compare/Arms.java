package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.compare.Arm.Role.BASELINE;
import static dev.repairscope.benchmarks.compare.Arm.Role.FLOOR;

import dev.repairscope.benchmarks.BadInputException;
import java.util.List;

/** Every arm, in the order of the table. */
final class Arms {
  static final List<Arm> ALL =
      List.of(
          new Arm("stock", BASELINE, StockArms::plain),
          new Arm("stock-retry", BASELINE, StockArms::withRetry),
          new Arm("no-faults", FLOOR, StockArms::plain));

  private Arms() {}

  /** The arms with these names; all of them if there is no name. */
  static List<Arm> named(List<String> names) {
    List<String> known = ALL.stream().map(Arm::name).toList();
    List<String> wanted = names.stream().map(String::strip).filter(it -> !it.isEmpty()).toList();
    for (String name : wanted) {
      if (!known.contains(name)) {
        throw new BadInputException(
            "--arms: there is no arm '%s'. Choose from %s."
                .formatted(name, String.join(", ", known)));
      }
    }
    return ALL.stream().filter(arm -> wanted.isEmpty() || wanted.contains(arm.name())).toList();
  }
}
