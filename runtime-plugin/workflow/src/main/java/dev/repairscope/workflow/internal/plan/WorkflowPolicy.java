package dev.repairscope.workflow.internal.plan;

import static dev.repairscope.internal.policy.Shapes.count;
import static dev.repairscope.internal.policy.Shapes.flag;
import static dev.repairscope.internal.policy.Shapes.oneOf;
import static dev.repairscope.internal.policy.Shapes.time;

import dev.repairscope.Tier;
import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.ModuleSection;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.SectionShape;
import dev.repairscope.internal.policy.Setting;
import dev.repairscope.internal.policy.Shapes;
import java.time.Duration;
import java.util.Optional;

/** The {@code workflow} section: its keys, and their values with the defaults filled in. */
public record WorkflowPolicy(
    Review review,
    Tier maxTier,
    boolean widen,
    int replans,
    int drafts,
    int maxSteps,
    int maxAsks,
    Duration maxTime) {

  /** When a model may revise a workflow. It always may after a failure. */
  public enum Review {
    ON_FAILURE,
    ONCE,
    EVERY_CALL
  }

  private static final Key<String> REVIEW =
      new Key<>(
          "review", oneOf("on-failure", "once", "every-call"), "When a model may revise the plan.");
  private static final Key<Tier> MAX_TIER =
      new Key<>("max-tier", oneOf(Tier.class), "A ceiling on every tool's own max-tier.");
  private static final Key<Boolean> WIDEN =
      new Key<>("widen", flag(), "Whether a region that proves too small may grow.");
  private static final Key<Integer> REPLANS =
      new Key<>("replans", count(0, 1_000), "How often a model may plan its own workflow anew.");
  private static final Key<Integer> DRAFTS =
      new Key<>("drafts", count(1, 100), "Replies that a model gets to write one valid plan.");
  private static final Key<Integer> MAX_STEPS =
      new Key<>("max-steps", count(1, 1_000_000), "The most steps that a run takes.");
  private static final Key<Integer> MAX_ASKS =
      new Key<>("max-asks", count(0, 1_000_000), "The most ask steps that a run takes.");
  private static final Key<Duration> MAX_TIME =
      new Key<>("max-time", time(Duration.ofMillis(1)), "No call starts after this time.");

  private static final Key<String> LIBRARY =
      new Key<>(
          "library",
          Shapes.text("one path", ".+"),
          "A folder beside the policy. Each workflow in it becomes a tool.");

  private static final Key<Section> KEY =
      new Key<>(
          "workflow",
          SectionShape.of(
              "workflow",
              LIBRARY,
              REVIEW,
              MAX_TIER,
              WIDEN,
              REPLANS,
              DRAFTS,
              MAX_STEPS,
              MAX_ASKS,
              MAX_TIME),
          "How workflows are limited and revised.");

  /** Declares the section to the policy loader. */
  public static final class WorkflowKeys implements ModuleSection {
    @Override
    public Key<Section> key() {
      return KEY;
    }
  }

  /** The folder of workflows that become tools, with the place that names it. */
  public static Optional<Setting<String>> library(PolicyRules rules) {
    return new WorkflowKeys().in(rules).setting(LIBRARY);
  }

  /** What these rules say of workflows. */
  public static WorkflowPolicy of(PolicyRules rules) {
    Section own = new WorkflowKeys().in(rules);
    return new WorkflowPolicy(
        switch (own.find(REVIEW).orElse("")) {
          case "once" -> Review.ONCE;
          case "every-call" -> Review.EVERY_CALL;
          default -> Review.ON_FAILURE;
        },
        own.find(MAX_TIER).orElse(Tier.FULL),
        own.find(WIDEN).orElse(true),
        own.find(REPLANS).orElse(0),
        own.find(DRAFTS).orElse(3),
        own.find(MAX_STEPS).orElse(100_000),
        own.find(MAX_ASKS).orElse(20),
        own.find(MAX_TIME).orElse(Duration.ofMinutes(10)));
  }
}
