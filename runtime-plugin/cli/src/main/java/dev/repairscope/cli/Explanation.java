package dev.repairscope.cli;

import static dev.repairscope.cli.Statements.count;
import static dev.repairscope.internal.policy.Durations.format;
import static java.util.stream.Collectors.joining;

import dev.repairscope.Effect;
import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.Approval;
import dev.repairscope.internal.policy.Budget;
import dev.repairscope.internal.policy.FailureRule;
import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.PolicyRules.Declaration;
import dev.repairscope.internal.policy.RemedyCall;
import dev.repairscope.internal.policy.ScopePolicy;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.Setting;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What may happen to one tool under a policy, in plain words and in the order that a call meets.
 */
final class Explanation {
  private final Statements out = new Statements();
  private final PolicyRules rules;
  private final Section settings;
  private final ToolPolicy tool;

  private Explanation(PolicyRules rules, Section settings, ToolPolicy tool) {
    this.rules = rules;
    this.settings = settings;
    this.tool = tool;
  }

  static String of(
      PolicyRules rules, String name, @Nullable Effect annotated, @Nullable Effect hinted) {
    Explanation it =
        new Explanation(rules, rules.settingsFor(name), rules.forTool(name, annotated, hinted));
    it.entries(name);
    it.effect(rules.effectOf(name, annotated, hinted));
    it.everyCall();
    it.out.heading("When it fails");
    it.ceiling();
    it.keep();
    it.arg();
    it.full();
    it.guards();
    it.scope();
    it.failureRules();
    it.run();
    return it.out.toString();
  }

  private void entries(String name) {
    out.heading(name);
    if (rules.observeOnly()) {
      out.say(
          "Observe mode: what follows is only recorded, and nothing is changed.",
          at(rules.document(), PolicyKeys.MODE));
    }
    if (rules.entriesFor(name).isEmpty()) {
      String hint = Place.didYouMean(name, rules.tools().keySet());
      out.say(
          "No entry under tools matches it, so the defaults apply" + (hint.isEmpty() ? "." : hint));
    }
    rules
        .entriesFor(name)
        .forEach(
            e ->
                out.say(
                    "The entry " + Place.quote(e.getKey()) + " applies.",
                    e.getValue().place().toString()));
  }

  private void effect(Optional<Declaration> declared) {
    if (declared.isEmpty()) {
      out.say("Nothing declares its effect, so it is treated as a write, unless it is annotated.");
    } else {
      out.say(
          switch (tool.effect()) {
            case READ -> "It is a read: it changes nothing, so it may run again.";
            case IDEMPOTENT -> "It is idempotent: the same call may run again.";
            case WRITE -> "It is a write: every run may add an effect.";
          },
          declared.get().origin());
    }
    if (settings.get(PolicyKeys.TRUST_HINTS)) {
      out.say(
          "An MCP server's hints may declare its effect, where no entry or annotation does.",
          at(PolicyKeys.TRUST_HINTS));
    }
  }

  private void everyCall() {
    out.heading("On every call");
    out.say(
        tool.normalize()
            ? "Malformed arguments that can have only one meaning are rewritten."
            : "Malformed arguments are not rewritten.",
        at(PolicyKeys.NORMALIZE));
    out.say(
        tool.check()
            ? "It does not run if its arguments break its schema."
            : "Its arguments are not held to its schema.",
        at(PolicyKeys.CHECK));
    if (tool.timeout() != null) {
      out.say("It times out after " + format(tool.timeout()) + ".", at(PolicyKeys.TIMEOUT));
    }
    if (tool.breaker() != null) {
      Section breaker = settings.get(PolicyKeys.BREAKER).orElseThrow();
      out.say(
          "After %s in a row, calls are refused for %s."
              .formatted(
                  count(tool.breaker().failures(), "outage"), format(tool.breaker().openFor())),
          breaker.settings().isEmpty()
              ? at(PolicyKeys.BREAKER)
              : at(breaker, PolicyKeys.BREAKER_FAILURES),
          at(breaker, PolicyKeys.OPEN_FOR));
    }
    Integer repeatLimit = tool.repeatLimit();
    if (repeatLimit != null) {
      out.say(
          repeatLimit == Integer.MAX_VALUE
              ? "The agent may repeat the same call without limit."
              : "Once the same call has had the same outcome %s, a repeat gets a notice instead."
                  .formatted(count(repeatLimit, "time")),
          at(PolicyKeys.REPEAT_LIMIT));
    }
  }

  private void ceiling() {
    Tier max = tool.maxTier();
    if (!Tiers.mayRetry(tool)) {
      out.say("Nothing is repaired: every failure goes to the agent.", at(PolicyKeys.MAX_TIER));
      return;
    }
    out.say(
        max == null
            ? "No max-tier is set, so its effect decides how far a repair may go."
            : "A repair may go as far as " + max + ".",
        at(PolicyKeys.MAX_TIER));
    if (!Tiers.mayRunAgain(tool, false)) {
      out.say("It runs again, at any tier, only if its body never ran or a rule says no-effect.");
      WriteExplanation.say(out, settings, tool);
    }
  }

  private void keep() {
    Section keep = settings.get(PolicyKeys.KEEP);
    if (isOpen(Tier.KEEP, Tiers.mayRetry(tool), tool.keep().attempts(), keep)) {
      out.say(
          "KEEP: after a transient failure the same call is retried up to %s."
              .formatted(count(tool.keep().attempts(), "time")),
          at(keep, PolicyKeys.ATTEMPTS));
      out.say(
          "  Waits start near %s and never pass %s."
              .formatted(format(tool.keep().backoff()), format(tool.keep().maxWait())),
          at(keep, PolicyKeys.BACKOFF),
          at(keep, PolicyKeys.MAX_WAIT));
    }
    if (tool.fallback() != null && Tiers.mayRetry(tool)) {
      out.say(
          "If a transient failure lasts, %s is called in its place%s."
              .formatted(
                  tool.fallback(),
                  tool.effect() == Effect.READ ? "" : ", unless it may have taken effect"),
          at(PolicyKeys.FALLBACK));
    }
  }

  private void arg() {
    Section arg = settings.get(PolicyKeys.ARG);
    if (isOpen(Tier.ARG, Tiers.mayEdit(tool, true), tool.argAttempts(), arg)) {
      out.say(
          "ARG: a model gets %s to change %s."
              .formatted(
                  count(tool.argAttempts(), "attempt"),
                  Tiers.editsOnlyFaults(tool)
                      ? "the form of the faulty arguments alone, and only if the body never ran"
                      : "its arguments"),
          at(arg, PolicyKeys.ATTEMPTS));
    }
  }

  private void full() {
    Section full = settings.get(PolicyKeys.FULL);
    if (tool.maxTier() == null && !Tiers.mayRewrite(tool)) {
      out.say("FULL: never by a model, as it is not a read and max-tier is not full.");
    } else if (isOpen(Tier.FULL, Tiers.mayRewrite(tool), tool.full().attempts(), full)) {
      out.say(
          "FULL: a model gets %s to run other calls first."
              .formatted(count(tool.full().attempts(), "attempt")),
          at(full, PolicyKeys.ATTEMPTS));
      out.say(
          tool.mayCall().isEmpty()
              ? "  It may call only declared reads."
              : "  It may call declared reads, and " + String.join(", ", tool.mayCall()) + ".",
          at(PolicyKeys.MAY_CALL));
      out.say(
          "  It sees at most %s and %s, chosen by %s."
              .formatted(
                  count(tool.full().maxNodes(), "node"),
                  count(tool.full().maxTokens(), "token"),
                  tool.full().selector()),
          at(full, PolicyKeys.MAX_NODES),
          at(full, PolicyKeys.MAX_TOKENS),
          at(full, PolicyKeys.SELECTOR));
      out.say(
          "  No other rewrite starts within %s of it."
              .formatted(count(tool.full().protectCalls(), "call")),
          at(full, PolicyKeys.PROTECT_CALLS));
    }
  }

  /** Whether a tier can be tried. If not, says why. */
  private boolean isOpen(Tier tier, boolean permitted, int attempts, Section block) {
    Tier max = tool.maxTier();
    if (max != null && !permitted) {
      out.say(tier + ": never, as max-tier is " + lower(max) + ".", at(PolicyKeys.MAX_TIER));
    } else if (attempts == 0) {
      out.say(tier + ": never, as it has 0 attempts.", at(block, PolicyKeys.ATTEMPTS));
    } else if (tier != Tier.KEEP && rules.budget().repairCalls() == 0) {
      out.say(
          tier + ": never by a model, as repair-calls is 0.",
          at(rules.document().get(PolicyKeys.BUDGET), PolicyKeys.REPAIR_CALLS));
    } else {
      return true;
    }
    return false;
  }

  private void guards() {
    if (!tool.frozen().isEmpty()) {
      out.say(
          "No repair may change " + String.join(", ", tool.frozen()) + ".", at(PolicyKeys.FROZEN));
    }
    if (Tiers.mayEdit(tool, true) && tool.effect() != Effect.READ) {
      out.say(
          tool.grounded()
              ? "A value from a model must be found in the conversation, a result, the error or the schema."
              : "A model may supply values that are found nowhere in the run.",
          at(PolicyKeys.GROUNDED));
    }
    if (tool.approval() != Approval.NEVER) {
      out.say(
          tool.approval() == Approval.ALWAYS
              ? "The application is asked before any call other than a plain retry."
              : "The application is asked before any repair call other than a plain retry.",
          at(PolicyKeys.APPROVAL));
    }
  }

  private void scope() {
    ScopePolicy scope = tool.scope();
    List<String> resource = scope.resource();
    out.heading("Where a repair may write");
    out.say(
        resource == null
            ? "Its resources are the arguments that are named like a path, file, folder or URI."
            : resource.isEmpty()
                ? "It names no resource."
                : "Its resources are named by " + String.join(", ", resource) + ".",
        at(PolicyKeys.RESOURCE));
    out.say(
        "A model may write to the failed call's own resources and create their parent folders"
            + (scope.mayTouch().isEmpty() ? ", and nothing else that has a name." : "."));
    scope
        .mayTouch()
        .forEach(
            glob ->
                out.say(
                    "It may also write to "
                        + glob.text()
                        + ", unless the conversation has written there.",
                    glob.place().toString()));
    scope
        .protect()
        .forEach(
            glob ->
                out.say(
                    "No repair, remedy or fallback writes to " + glob.text() + ".",
                    glob.place().toString()));
  }

  private void failureRules() {
    if (!tool.failures().isEmpty()) {
      out.heading("Failure rules (the first match wins)");
    }
    for (FailureRule rule : tool.failures()) {
      FailureKind kind =
          rule.kind() == null && rule.result() != null ? FailureKind.STATE : rule.kind();
      out.say(
          matcher(rule)
              + (kind == null ? " keeps its built-in kind" : " is a failure of kind " + lower(kind))
              + (rule.noEffect() ? ", and had no effect." : "."),
          rule.place());
      if (!rule.remedy().isEmpty()) {
        String calls = rule.remedy().stream().map(RemedyCall::toString).collect(joining(", "));
        out.say(
            whyNoRemedy(rule)
                .map(why -> "  Its remedy, " + calls + ", never runs, as " + why + ".")
                .orElse("  Its remedy runs " + calls + " and tries again, at no tokens."));
      }
    }
  }

  private static String matcher(FailureRule rule) {
    if (rule.result() != null) {
      return "A result that matches /" + rule.result() + "/";
    }
    return (rule.exception() == null ? "An error" : "The exception " + rule.exception())
        + (rule.statuses().isEmpty()
            ? ""
            : rule.statuses().stream()
                .map(String::valueOf)
                .collect(joining(" or ", " with HTTP status ", "")))
        + (rule.message() == null ? "" : " whose message matches /" + rule.message() + "/");
  }

  private Optional<String> whyNoRemedy(FailureRule rule) {
    if (rule.kind() == FailureKind.FATAL) {
      return Optional.of("a fatal failure gets no repair");
    }
    if (tool.maxTier() != null && !Tiers.mayRemedy(tool)) {
      return Optional.of("max-tier is " + lower(tool.maxTier()));
    }
    return !Tiers.mayRunAgain(tool, tool.write().atomic() || rule.noEffect())
        ? Optional.of("this is a write and the rule lacks no-effect: true")
        : Optional.empty();
  }

  private void run() {
    Budget budget = rules.budget();
    Section limits = rules.document().get(PolicyKeys.BUDGET);
    out.heading("In one run");
    out.say(
        "All repairs together may take %s, %s and %s."
            .formatted(
                count(budget.repairCalls(), "model call"),
                count(budget.repairTokens(), "token"),
                format(budget.time())),
        at(limits, PolicyKeys.REPAIR_CALLS),
        at(limits, PolicyKeys.REPAIR_TOKENS),
        at(limits, PolicyKeys.TIME));
    out.say(
        "If a repair fails or the budget stops it, "
            + (rules.failWhenExhausted()
                ? "the run ends with an exception."
                : "the agent is told."),
        at(rules.document(), PolicyKeys.ON_EXHAUSTED));
  }

  private String at(Key<?> key) {
    return at(settings, key);
  }

  static String at(Section block, Key<?> key) {
    return block.setting(key).map(Setting::place).map(Place::toString).orElse("");
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
