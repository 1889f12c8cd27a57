package dev.repairscope.benchmarks.compare;

import static dev.repairscope.benchmarks.compare.Arm.Role.BASELINE;
import static dev.repairscope.benchmarks.compare.Arm.Role.CONTENDER;
import static dev.repairscope.benchmarks.compare.Arm.Role.FLOOR;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds arms by name. */
final class Arms {
  static final List<String> USUAL =
      List.of(
          "stock",
          "stock-retry",
          "stock-remedy",
          "stock-retry-remedy",
          "keep",
          "arg",
          "full",
          "tiered",
          "tiered-wm-sar",
          "no-faults",
          "stock-macros",
          "library");

  private static final Pattern WITH_SELECTOR =
      Pattern.compile(
          "(full|tiered)-(wm-sar|worst-node|top-k|window|k-hop|cascade|whole-graph|ancestors)");

  private Arms() {}

  /**
   * An arm for runs of {@code chain} tasks. A ladder with a selector has the tariff in its policy.
   */
  static Arm named(String name, int chain, Tariff tariff) {
    RepairArms repairing = new RepairArms(chain);
    return switch (name) {
      case "stock" -> new Arm(name, BASELINE, StockArms::plain);
      case "stock-retry" -> new Arm(name, BASELINE, StockArms::withRetry);
      case "stock-remedy" -> new Arm(name, BASELINE, StockArms::withRemedy);
      case "stock-retry-remedy" -> new Arm(name, BASELINE, StockArms::withRetryAndRemedy);
      case "stock-macros" -> new Arm(name, CONTENDER, StockArms::withMacros);
      case "no-faults" -> new Arm(name, FLOOR, StockArms::plain);
      case "keep", "arg", "library" -> repairing.of(name, policy(name));
      case "full", "tiered" -> repairing.wholeHistory(name, policy(name));
      default -> {
        Matcher parts = WITH_SELECTOR.matcher(name);
        if (parts.matches()) {
          Optional<Tariff> prices =
              Optional.of(tariff).filter(it -> parts.group(1).equals("tiered"));
          yield repairing.selecting(name, policy(parts.group(1)), parts.group(2), prices);
        }
        if (name.endsWith(".yaml") || name.endsWith(".yml")) {
          yield repairing.ofUser(name);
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
