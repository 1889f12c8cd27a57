package dev.repairscope.cli.suggest;

import dev.repairscope.Effect;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.ErrorText;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes the evidence as a draft in which every setting is a comment. No recorded text can leave
 * its string or comment.
 */
@SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
final class PolicyText {
  /** Stands before each suggestion. */
  static final String MARK = "#? ";

  private static final String HEADER =
      """
      # This draft changes nothing as it stands, since a log cannot show what a tool does to the world.
      # To accept a suggestion, check it against the tool's code and delete the "#? " before its lines.
      # Patterns repeat the words that errors had in common, so read them before you share this file.
      # To see what all of them would do: repairscope trace replay LOG --policy THIS_FILE --accept-draft
      version: 1
      """;
  private static final int MOST_RULES = 12;
  private static final int MOST_TOOLS = 200;

  private final StringBuilder text = new StringBuilder();

  PolicyText(long runs, Collection<ToolEvidence> tools, Map<String, List<Evidence>> rules) {
    long calls = tools.stream().mapToLong(tool -> tool.calls).sum();
    long failures = tools.stream().mapToLong(tool -> tool.failures).sum();
    line(
        0,
        "# Suggested from %,d runs with %,d tool calls, of which %,d failed.",
        runs,
        calls,
        failures);
    text.append(HEADER);
    int headerLength = text.length();
    tools.stream()
        .sorted(Comparator.comparingLong(tool -> -tool.failures))
        .limit(MOST_TOOLS)
        .forEach(tool -> tool(tool, rules.getOrDefault(tool.name, List.of())));
    text.insert(
        headerLength,
        text.length() > headerLength ? "tools:\n" : "# There is nothing to suggest.\n");
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private void tool(ToolEvidence tool, List<Evidence> rules) {
    int before = text.length();
    line(0, "\n  # %,d of %,d calls failed.", tool.failures, tool.calls);
    line(1, "\"%s\":", tool.name);
    int heading = text.length();
    effect(tool);
    List<Map.Entry<String, Count>> helpers = tool.helpers();
    if (!helpers.isEmpty()) {
      suggest(2, "max-tier: full  # lets a model change its arguments, and first call these");
      suggest(2, "may-call:");
      helpers.forEach(
          helper ->
              suggest(
                  3,
                  "- \"%s\"  # in %,d of %,d recoveries that worked",
                  helper.getKey(),
                  helper.getValue().times,
                  tool.recoveries));
    }
    if (!rules.isEmpty()) {
      line(2, "failures:");
      rules.stream().limit(MOST_RULES).forEach(rule -> rule(tool, rule));
    }
    if (text.length() == heading) {
      text.setLength(before);
    }
  }

  private void effect(ToolEvidence tool) {
    if (tool.likelyEffect == Effect.READ) {
      suggest(2, "effect: read  # only if it changes nothing, as its name or its server suggests");
    } else if (tool.likelyEffect == Effect.IDEMPOTENT) {
      suggest(2, "effect: idempotent  # only if a repeat does no harm, as its server suggests");
    } else if (tool.writes) {
      if (tool.refused.conversations >= 2) {
        line(
            2,
            "# A server or a database refused it %,d times, in ways that need no rule.",
            tool.refused.times);
        suggest(2, "atomic: true  # only if it makes one request or one transaction");
      }
      if (tool.answersLost > 0) {
        line(
            2,
            "# %,d of its failures leave open whether it took effect. Give it a `key` and `verify`.",
            tool.answersLost);
      }
    }
  }

  private void rule(ToolEvidence tool, Evidence error) {
    line(
        3,
        "# Seen %,d times in %,d runs, first at %s.",
        error.seen.times,
        error.seen.conversations,
        RulePattern.escaped(error.firstPlace, "?"));
    if (error.recoveries() > 0) {
      line(
          3,
          "# What got past it: other calls first %,d, new arguments %,d, the same call again %,d.",
          error.otherCallsWorked.times,
          error.newArgumentsWorked.times,
          error.sameCallWorked.times);
    }
    if (error.matchers.size() > 1) {
      line(3, "# Accept `message` if the tool throws this error, and `result` if it returns it.");
    }
    for (String matcher : error.matchers) {
      Optional<Map.Entry<Remedy, Evidence.Trials>> remedy = error.remedy();
      List<String> keys =
          matchers(
              error.group, matcher, remedy.map(found -> found.getKey().groups()).orElse(Set.of()));
      suggest(3, "- %s", keys.get(0));
      keys.stream().skip(1).forEach(key -> suggest(4, "%s", key));
      error.kind().ifPresent(kind -> suggest(4, "kind: %s", TraceEncoder.word(kind)));
      if (tool.writes && tool.likelyEffect == null && error.mayHaveNoEffect()) {
        suggest(
            4,
            "no-effect: true  # only if the tool has done nothing by this error; it may then run again");
      }
      remedy.ifPresent(found -> remedy(found.getKey(), found.getValue()));
    }
  }

  private static List<String> matchers(ErrorGroup group, String matcher, Set<String> named) {
    List<String> keys = new ArrayList<>();
    if (group.isTyped()) {
      keys.add(
          group.status() == 0 ? "exception: " + group.exception() : "status: " + group.status());
    }
    ErrorShape.Wording form = group.form();
    if (form != null || keys.isEmpty()) {
      String pattern =
          form == null
              ? ErrorText.SAYS_NO.pattern()
              : RulePattern.of(form, named, matcher.equals("message"));
      keys.add(matcher + ": '" + pattern.replace("'", "''") + "'");
    }
    return keys;
  }

  private void remedy(Remedy remedy, Evidence.Trials trials) {
    line(
        4,
        "# Got past the error %,d times in %,d runs, %,d of them straight to success; failed %,d.",
        trials.helped.times,
        trials.helped.conversations,
        trials.worked.times,
        trials.failed.times);
    suggest(
        4,
        "remedy:  # runs without asking%s",
        remedy.hasFixedValues() ? ", with the same fixed values for every user" : "");
    for (Remedy.RemedyStep call : remedy.calls()) {
      suggest(5, "- call: \"%s\"", call.tool());
      if (!call.arguments().equals("{}")) {
        suggest(6, "arguments: %s", RulePattern.escaped(call.arguments(), "\\U%08x"));
      }
    }
  }

  private void suggest(int depth, String format, Object... values) {
    line(depth, MARK + format, values);
  }

  private void line(int depth, String format, Object... values) {
    text.append("  ".repeat(depth)).append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
