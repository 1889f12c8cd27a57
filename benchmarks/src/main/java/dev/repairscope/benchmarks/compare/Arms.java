package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.compare.Arm.Role.BASELINE;
import static dev.repairscope.benchmarks.compare.Arm.Role.CONTENDER;
import static dev.repairscope.benchmarks.compare.Arm.Role.FLOOR;

import dev.repairscope.benchmarks.BadInputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds arms by name. */
final class Arms {
  static final List<String> USUAL =
      List.of(
          "stock",
          "stock-retry",
          "stock-remedy",
          "keep",
          "arg",
          "full",
          "tiered",
          "tiered-wm-sar",
          "no-faults");

  private static final Pattern WITH_SELECTOR =
      Pattern.compile(
          "(full|tiered)-(wm-sar|worst-node|top-k|window|k-hop|cascade|whole-graph|ancestors)");

  private Arms() {}

  /** An arm for runs of {@code chain} tasks. */
  static Arm named(String name, int chain) {
    RepairArms repairing = new RepairArms(chain);
    return switch (name) {
      case "stock" -> new Arm(name, BASELINE, StockArms::plain);
      case "stock-retry" -> new Arm(name, BASELINE, StockArms::withRetry);
      case "stock-remedy" -> new Arm(name, CONTENDER, StockArms::withRemedies);
      case "no-faults" -> new Arm(name, FLOOR, StockArms::plain);
      case "keep", "arg" -> repairing.of(name, policy(name));
      case "full", "tiered" -> repairing.wholeHistory(name, policy(name));
      default -> {
        Matcher parts = WITH_SELECTOR.matcher(name);
        if (parts.matches()) {
          yield repairing.selecting(name, policy(parts.group(1)), parts.group(2));
        }
        if (name.endsWith(".yaml") || name.endsWith(".yml")) {
          yield repairing.of(name, name);
        }
        if (name.startsWith("plan-")) {
          yield WorkflowArms.named(name);
        }
        throw new BadInputException(
            ("--arms: there is no arm '%s'. Choose from %s; add a selector, as in tiered-window;"
                    + " or name a policy's .yaml file.")
                .formatted(
                    name, String.join(", ", USUAL) + ", " + String.join(", ", WorkflowArms.NAMES)));
      }
    };
  }

  private static String policy(String name) {
    return "classpath:alfworld/" + name + ".yaml";
  }
}
