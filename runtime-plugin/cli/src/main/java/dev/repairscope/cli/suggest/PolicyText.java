package dev.repairscope.cli.suggest;

import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the evidence as a commented policy. No recorded text can leave its string or comment. */
final class PolicyText {
  private static final String HEADER =
      """
      # Nothing has been applied.
      #
      # A log cannot show what a tool does to the world, so every tool here counts as a write.
      # Each line marked REVIEW lets a write run. Check it against the tool's code, or delete it.
      # `result` matches what a tool returns; where yours throws that error, write `message`.
      # Then see what the policy would have done: repairscope trace replay LOG --policy THIS_FILE
      version: 1
      """;
  private static final int MOST_RULES = 12;
  private static final int MOST_TOOLS = 200;
  private static final Pattern SPECIAL = Pattern.compile("[\\\\^$.|?*+()\\[\\]{}]");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");
  private static final Pattern HAS_WORDS = Pattern.compile("\\p{L}{3}");

  private final StringBuilder text = new StringBuilder();

  PolicyText(long runs, Collection<ToolEvidence> tools, Map<String, List<Evidence>> recurring) {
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
        .forEach(tool -> tool(tool, rulesOf(recurring.getOrDefault(tool.name, List.of()))));
    text.insert(
        headerLength,
        text.length() > headerLength ? "tools:\n" : "# No error came up in two runs.\n");
    List<ToolEvidence> reads = tools.stream().filter(ToolEvidence::isNamedLikeARead).toList();
    if (!reads.isEmpty()) {
      line(0, "\n# REVIEW: these are named like reads. A read is retried and repaired freely, so");
      line(0, "# give `effect: read` to each that really changes nothing:");
      reads.forEach(tool -> line(0, "#   %s", tool.name));
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private static List<Evidence> rulesOf(List<Evidence> groups) {
    return groups.stream()
        .filter(group -> HAS_WORDS.matcher(group.first.form().toString()).find())
        .sorted(Comparator.comparingLong(group -> -group.seen.times))
        .limit(MOST_RULES)
        .toList();
  }

  private void tool(ToolEvidence tool, List<Evidence> rules) {
    List<Map.Entry<String, Count>> helpers = tool.helpers();
    if (rules.isEmpty() && helpers.isEmpty()) {
      return;
    }
    line(0, "\n  # %,d of %,d calls failed.", tool.failures, tool.calls);
    line(1, "\"%s\":", tool.name);
    if (!helpers.isEmpty()) {
      line(2, "max-tier: full  # REVIEW: a model may change its arguments, and first call these");
      line(2, "may-call:");
      for (Map.Entry<String, Count> helper : helpers) {
        line(
            3,
            "- \"%s\"  # REVIEW: in %,d of %,d recoveries that worked",
            helper.getKey(),
            helper.getValue().times,
            tool.recoveries);
      }
    }
    if (!rules.isEmpty()) {
      line(2, "failures:");
      rules.forEach(this::rule);
    }
  }

  private void rule(Evidence error) {
    Optional<Map.Entry<Remedy, Evidence.Trials>> remedy = error.remedy();
    line(
        3,
        "# Seen %,d times in %,d runs, first at %s.",
        error.seen.times,
        error.seen.conversations,
        escaped(error.firstPlace, "?"));
    line(
        3,
        "# What got past it: other calls first %,d, new arguments %,d, the same call again %,d.",
        error.otherCallsWorked.times,
        error.newArgumentsWorked.times,
        error.sameCallWorked.times);
    Set<Integer> named = remedy.map(found -> found.getKey().gaps()).orElse(Set.of());
    line(3, "- %s: '%s'", error.matcher(), pattern(error, named).replace("'", "''"));
    error.kind().ifPresent(kind -> line(4, "kind: %s", TraceEncoder.word(kind)));
    if (remedy.isPresent()) {
      line(4, "no-effect: true  # REVIEW: right only if the tool had done nothing by this error");
      remedy(remedy.get().getKey(), remedy.get().getValue());
    } else if (!error.isInDoubt()) {
      line(4, "# no-effect: true  # REVIEW: if it had done nothing, this lets a write be repaired");
    }
  }

  private void remedy(Remedy remedy, Evidence.Trials trials) {
    line(
        4,
        "# Got past the error %,d times in %,d runs, %,d of them straight to success; failed %,d.",
        trials.helped.times,
        trials.helped.conversations,
        trials.worked.times,
        trials.failed.times);
    line(
        4,
        "remedy:  # REVIEW: runs without asking%s",
        remedy.hasFixedValues() ? ", with the same fixed values for every user" : "");
    for (Remedy.RemedyStep call : remedy.calls()) {
      line(5, "- call: \"%s\"", call.tool());
      if (!call.arguments().equals("{}")) {
        line(6, "arguments: %s", escaped(call.arguments(), "\\U%08x"));
      }
    }
  }

  /** A value that never varied stays as it is, which keeps the rule no wider than its evidence. */
  private static String pattern(Evidence error, Set<Integer> named) {
    ErrorShape.Wording form = error.first.form();
    StringBuilder pattern = new StringBuilder("^").append(literal(form.words().get(0)));
    for (int gap = 0; gap < form.gaps().size(); gap++) {
      String any = form.gaps().get(gap);
      if (named.contains(gap)) {
        pattern.append("(?<").append(Remedy.groupName(gap)).append('>').append(any).append(')');
      } else {
        pattern.append(error.varied.get(gap) ? any : literal(error.first.values().get(gap)));
      }
      pattern.append(literal(form.words().get(gap + 1)));
    }
    return pattern.append(form.whole() ? "$" : "(?!\\S)").toString();
  }

  private static String literal(String words) {
    return escaped(SPECIAL.matcher(words).replaceAll("\\\\$0"), "\\x{%x}");
  }

  private static String escaped(String text, String escape) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> Matcher.quoteReplacement(escape.formatted(found.group().codePointAt(0))));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not worth a dependency.
  private void line(int depth, String format, Object... values) {
    text.append("  ".repeat(depth)).append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
