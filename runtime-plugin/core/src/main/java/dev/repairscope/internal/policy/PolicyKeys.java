package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Shapes.count;
import static dev.repairscope.internal.policy.Shapes.flag;
import static dev.repairscope.internal.policy.Shapes.oneOf;
import static dev.repairscope.internal.policy.Shapes.pattern;
import static dev.repairscope.internal.policy.Shapes.text;
import static dev.repairscope.internal.policy.Shapes.time;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.Effect;
import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.text.BoundedPattern;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The policy format, innermost blocks first. Validation, inheritance, printing and the JSON Schema
 * all come from this table, and default values from the balanced preset.
 *
 * <p>An optional module declares the keys of its own section in a {@link ModuleSection}. Only the
 * section's name is listed here, in {@link #POLICY}.
 */
public final class PolicyKeys {
  private static final int MANY = 1_000_000;
  private static final Duration MILLISECOND = Duration.ofMillis(1);

  public static final ScalarShape<String> TOOL_NAME = text("one tool's name", "[^\\s,*?]+");
  public static final ScalarShape<String> TOOL_GLOB =
      text("one tool's name, or a glob with * and ?", "[^\\s,|^\\\\\\[\\]{}()]+");

  private static final ListShape<String> ARGUMENT_PATHS =
      ListShape.ofNames(
          text(
              "argument names or dotted paths, such as order.id",
              "[^,.*\\[\\]]+(\\.[^,.*\\[\\]]+)*"));

  // A call of a remedy.
  public static final Key<String> CALL = new Key<>("call", TOOL_NAME, "The tool to call.");
  public static final Key<JsonNode> ARGUMENTS =
      new Key<>(
          "arguments",
          new JsonShape(),
          "Its arguments, which may use ${args.name} and ${match.1}.");

  // A failure rule.
  public static final Key<String> EXCEPTION =
      new Key<>(
          "exception",
          text("one class name, simple or qualified", "[^\\s,*?|/\\\\]+"),
          "Matches an exception of this class or a subclass, also as a cause.");
  public static final Key<List<Integer>> STATUS =
      new Key<>(
          "status",
          new ListShape<>(count(100, 599), true, false),
          "Matches an exception with one of these HTTP statuses.");
  public static final Key<BoundedPattern> MESSAGE =
      new Key<>("message", pattern(), "Searched in exception messages and error-flagged results.");
  public static final Key<BoundedPattern> RESULT =
      new Key<>("result", pattern(), "Searched in any result, which a match makes a failure.");
  public static final Key<FailureKind> KIND =
      new Key<>(
          "kind", oneOf(FailureKind.class), "The kind of failure, in place of the built-in one.");
  public static final Key<Boolean> NO_EFFECT =
      new Key<>("no-effect", flag(), "Whether the tool did nothing, so a write may run again.");
  public static final Key<List<Section>> REMEDY =
      new Key<>(
          "remedy",
          ListShape.of(
              SectionShape.of("call", CALL, ARGUMENTS)
                  .orJust(CALL)
                  .checked(call -> call.get(CALL), Map.of("required", List.of("call")))),
          "Calls to run before the failed call is tried again.");

  // The read that verifies a write.
  public static final Key<BoundedPattern> DONE =
      new Key<>("done", pattern(), "Found in the answer if the write took effect.");
  public static final Key<BoundedPattern> NOT_DONE =
      new Key<>("not-done", pattern(), "Found in the answer if the write did not take effect.");
  public static final Key<Duration> SETTLE =
      new Key<>("settle", time(Duration.ZERO), "How long a lost request may still arrive.");

  // The tiers and the breaker.
  public static final Key<Integer> ATTEMPTS =
      new Key<>("attempts", count(0, 1_000), "Attempts at this tier for one failed call.");
  public static final Key<Duration> BACKOFF =
      new Key<>("backoff", time(Duration.ZERO), "The wait before the first retry.");
  public static final Key<Duration> MAX_WAIT =
      new Key<>("max-wait", time(Duration.ZERO), "The longest single wait, Retry-After included.");
  public static final Key<Integer> MAX_NODES =
      new Key<>("max-nodes", count(1, MANY), "The most nodes of the calling tree in a region.");
  public static final Key<Integer> MAX_TOKENS =
      new Key<>("max-tokens", count(1, 100 * MANY), "The most tokens of a region's text.");
  public static final Key<Integer> PROTECT_CALLS =
      new Key<>(
          "protect-calls", count(0, MANY), "Calls after a rewrite that are safe from another.");
  public static final Key<String> SELECTOR =
      new Key<>(
          "selector",
          oneOf(RepairRegion.SELECTORS.toArray(String[]::new)),
          "How the region is chosen.");
  public static final Key<Integer> BREAKER_FAILURES =
      new Key<>("failures", count(1, 10_000), "Outages in a row that open the breaker.");
  public static final Key<Duration> OPEN_FOR =
      new Key<>("open-for", time(MILLISECOND), "How long an open breaker refuses calls.");

  // A tool, or the defaults.
  public static final Key<Effect> EFFECT =
      new Key<>("effect", oneOf(Effect.class), "What running the tool does to the world.");
  public static final Key<Boolean> TRUST_HINTS =
      new Key<>("trust-hints", flag(), "Whether an MCP server's hints may declare the effect.");
  public static final Key<Optional<Tier>> MAX_TIER =
      new Key<>("max-tier", oneOf(Tier.class).or("auto"), "The most that a repair may do.");
  public static final Key<Boolean> NORMALIZE =
      new Key<>("normalize", flag(), "Whether malformed arguments with one meaning are rewritten.");
  public static final Key<Boolean> CHECK =
      new Key<>("check", flag(), "Whether arguments are held to the schema before the tool runs.");
  public static final Key<Boolean> GROUNDED =
      new Key<>("grounded", flag(), "Whether a model's values for a non-read need evidence.");
  public static final Key<Approval> APPROVAL =
      new Key<>(
          "approval",
          Approval.shape(),
          "Whether repair calls other than retries need approval; always covers the agent's calls too.");
  public static final Key<Optional<Integer>> REPEAT_LIMIT =
      new Key<>(
          "repeat-limit",
          count(1, MANY).or("unlimited", "off", "none"),
          "How often the same call may have the same outcome.");
  public static final Key<Section> KEEP =
      new Key<>(
          "keep",
          SectionShape.of("keep", ATTEMPTS, BACKOFF, MAX_WAIT),
          "Running the same call again.");
  public static final Key<Section> ARG =
      new Key<>("arg", SectionShape.of("arg", ATTEMPTS), "Having a model change the arguments.");
  public static final Key<Section> FULL =
      new Key<>(
          "full",
          SectionShape.of("full", ATTEMPTS, MAX_NODES, MAX_TOKENS, PROTECT_CALLS, SELECTOR),
          "Having a model run other calls first.");
  public static final Key<Optional<Duration>> TIMEOUT =
      new Key<>(
          "timeout",
          time(MILLISECOND).or("none", "off", "unlimited"),
          "How long one execution may take.");
  public static final Key<Boolean> ABANDON =
      new Key<>(
          "abandon",
          flag(),
          "Whether a call with a timeout runs on another thread, and is left behind if it hangs.");
  public static final Key<List<String>> KEY =
      new Key<>("key", ARGUMENT_PATHS, "Calls that agree on these arguments are the same effect.");
  public static final Key<WritePolicy.OncePer> ONCE_PER =
      new Key<>(
          "once-per", oneOf(WritePolicy.OncePer.class), "Within what a key names one effect.");
  public static final Key<Boolean> ATOMIC =
      new Key<>("atomic", flag(), "Whether the tool makes one request or one transaction.");
  public static final Key<Section> VERIFY =
      new Key<>(
          "verify",
          SectionShape.of("verify", CALL, ARGUMENTS, DONE, NOT_DONE, SETTLE)
              .checked(Verify::check, Verify.CONSTRAINTS),
          "A read that tells whether an unknown outcome took effect.");
  public static final Key<Optional<Section>> BREAKER =
      new Key<>(
          "breaker",
          new SwitchedShape(SectionShape.of("breaker", BREAKER_FAILURES, OPEN_FOR)),
          "A circuit breaker, which counts outages.");
  public static final Key<Optional<String>> FALLBACK =
      new Key<>("fallback", TOOL_NAME.or("none"), "A tool with the same parameters, for outages.");
  public static final Key<List<String>> FROZEN =
      new Key<>(
          "frozen",
          ARGUMENT_PATHS.addingUp(),
          "Arguments that no repair may change. Lists add up.");
  public static final Key<List<String>> RESOURCE =
      new Key<>("resource", ARGUMENT_PATHS, "The arguments that name what a call touches.");
  public static final Key<List<ResourceGlob>> MAY_TOUCH =
      new Key<>(
          "may-touch",
          ListShape.ofNames(ResourceGlob.SHAPE),
          "Where else a model's repair of this tool may write.");
  public static final Key<List<String>> MAY_CALL =
      new Key<>(
          "may-call", ListShape.ofNames(TOOL_GLOB), "Other tools that a FULL repair may call.");
  public static final Key<List<Section>> FAILURES =
      new Key<>(
          "failures",
          ListShape.of(
              SectionShape.of(
                      "failure", EXCEPTION, STATUS, MESSAGE, RESULT, KIND, NO_EFFECT, REMEDY)
                  .checked(FailureRule::check, FailureRule.CONSTRAINTS)),
          "Rules that recognize failures. The first match wins.");
  public static final SectionShape TOOL =
      SectionShape.of(
          "tool",
          EFFECT,
          KEY,
          ONCE_PER,
          ATOMIC,
          VERIFY,
          TRUST_HINTS,
          MAX_TIER,
          NORMALIZE,
          CHECK,
          GROUNDED,
          APPROVAL,
          REPEAT_LIMIT,
          KEEP,
          ARG,
          FULL,
          TIMEOUT,
          ABANDON,
          BREAKER,
          FALLBACK,
          FROZEN,
          RESOURCE,
          MAY_TOUCH,
          MAY_CALL,
          FAILURES);

  // The budget.
  public static final Key<Integer> REPAIR_CALLS =
      new Key<>("repair-calls", count(0, MANY), "The most model calls for repair in a run.");
  public static final Key<Integer> REPAIR_TOKENS =
      new Key<>("repair-tokens", count(0, 1_000 * MANY), "The most tokens for repair in a run.");
  public static final Key<Duration> TIME =
      new Key<>("time", time(Duration.ZERO), "The most time spent on repair in a run.");

  // A model's prices.
  private static final ScalarShape<Double> PRICE = Shapes.number(0, Prices.HIGHEST);
  public static final Key<Double> INPUT =
      new Key<>("input", PRICE, "The price of a million tokens of fresh input.");
  public static final Key<Double> CACHED =
      new Key<>("cached", PRICE, "The same for cached input, if that differs.");
  public static final Key<Double> OUTPUT = new Key<>("output", PRICE, "The same for output.");
  private static final SectionShape PRICE_LIST = SectionShape.of("prices", INPUT, CACHED, OUTPUT);

  // The top level.
  public static final Key<Integer> VERSION =
      new Key<>("version", count(1, 1), "The version of this format.");
  public static final Key<List<String>> EXTENDS =
      new Key<>(
          "extends",
          ListShape.of(text("a preset or a path", ".+")),
          "The presets or files that this builds on. Later ones win.");
  public static final Key<String> MODE =
      new Key<>(
          "mode", oneOf("enforce", "observe"), "Observe records what would be done, and no more.");
  public static final Key<Section> BUDGET =
      new Key<>(
          "budget",
          SectionShape.of("budget", REPAIR_CALLS, REPAIR_TOKENS, TIME),
          "What the repairs of one run may cost.");
  public static final Key<Section> PRICES =
      new Key<>(
          "prices",
          PRICE_LIST,
          "What the agent's model charges. A model then repairs only where that pays.");
  public static final Key<Section> REPAIR_PRICES =
      new Key<>("repair-prices", PRICE_LIST, "What a separate repair model charges.");
  public static final Key<String> ON_EXHAUSTED =
      new Key<>(
          "on-exhausted", oneOf("report", "fail"), "Tell the agent of a failed repair, or throw.");
  public static final Key<List<BoundedPattern>> MASK =
      new Key<>("mask", ListShape.growing(pattern()), "Secrets to mask, beside the built-in ones.");
  public static final Key<List<ResourceGlob>> PROTECT =
      new Key<>(
          "protect",
          ListShape.ofNames(ResourceGlob.SHAPE).addingUp(),
          "Where no repair or remedy writes. Lists add up.");
  public static final Key<Section> DEFAULTS =
      new Key<>("defaults", TOOL, "Settings for every tool.");
  public static final Key<Map<String, Section>> TOOLS =
      new Key<>(
          "tools",
          new NamedShape(TOOL_GLOB, TOOL),
          "Settings by name or glob. The more specific wins, key by key.");
  public static final SectionShape POLICY =
      SectionShape.of(
          "policy",
          VERSION,
          EXTENDS,
          MODE,
          BUDGET,
          PRICES,
          REPAIR_PRICES,
          ON_EXHAUSTED,
          MASK,
          PROTECT,
          WorldModelSetting.KEY,
          DEFAULTS,
          TOOLS,
          ModuleSection.keyNamed("peers"),
          ModuleSection.keyNamed("workflow"));

  private PolicyKeys() {}
}
