package dev.repairscope.internal.failure;

import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Failure.Match;
import dev.repairscope.internal.policy.FailureRule;
import dev.repairscope.internal.text.BoundedPattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the first of a tool's failure rules that describes a result or an exception. */
final class RuleMatcher {
  /** A rule cannot be checked as it is written, so no later rule may speak in its place. */
  static final class Undecided extends Exception {
    final transient FailureRule rule;

    private Undecided(FailureRule rule, String why) {
      super(rule.place() + ": " + why, null, false, false);
      this.rule = rule;
    }
  }

  private RuleMatcher() {}

  static Optional<Match> ofResult(Tool tool, ToolResult result) throws Undecided {
    for (FailureRule rule : tool.policy().failures()) {
      BoundedPattern pattern =
          rule.result() != null || !result.isError() ? rule.result() : rule.message();
      if (pattern != null && rule.exception() == null && rule.statuses().isEmpty()) {
        Optional<Match> match = find(rule, pattern, List.of(result.text()));
        if (match.isPresent()) {
          return match;
        }
      }
    }
    return Optional.empty();
  }

  static Optional<Match> ofError(Tool tool, Throwable error) throws Undecided {
    ExceptionNames names = new ExceptionNames(error);
    FailureRule lostRestriction = null;
    for (FailureRule rule : tool.policy().failures()) {
      String name = rule.exception();
      if (name == null || names.include(name)) {
        Optional<Match> match = matchApartFromClass(rule, tool, error);
        if (match.isPresent()) {
          if (lostRestriction != null && rule.grantsRepair()) {
            throw new Undecided(
                lostRestriction,
                "there is no class "
                    + lostRestriction.exception()
                    + ". Correct or remove the rule.");
          }
          return match;
        }
        continue;
      }
      Optional<String> meant = names.misspeltAs(name);
      if (meant.isPresent() && matchApartFromClass(rule, tool, error).isPresent()) {
        throw new Undecided(
            rule,
            name
                + " looks like a misspelling of "
                + meant.get()
                + ". Write the qualified name of the class that you mean.");
      }
      if (!rule.grantsRepair() && names.isMissing(name)) {
        lostRestriction = rule;
      }
    }
    return Optional.empty();
  }

  private static Optional<Match> matchApartFromClass(FailureRule rule, Tool tool, Throwable error)
      throws Undecided {
    BoundedPattern result = rule.result();
    if (result != null) {
      // The MCP client turns an error result into an exception.
      boolean wasResult = tool.kind() == Tool.Kind.MCP && ToolErrors.isAboutExecution(error);
      return wasResult ? find(rule, result, List.of(ToolErrors.text(error))) : Optional.empty();
    }
    if (!rule.statuses().isEmpty()
        && Causes.of(error)
            .flatMap(cause -> HttpStatus.of(cause).stream())
            .noneMatch(rule.statuses()::contains)) {
      return Optional.empty();
    }
    BoundedPattern message = rule.message();
    return message == null
        ? Optional.of(new Match(rule, Map.of()))
        : find(
            rule,
            message,
            Causes.of(ToolErrors.unwrapped(error))
                .flatMap(cause -> Stream.ofNullable(cause.getMessage()))
                .toList());
  }

  private static Optional<Match> find(FailureRule rule, BoundedPattern pattern, List<String> texts)
      throws Undecided {
    try {
      return texts.stream()
          .flatMap(text -> pattern.find(text).stream())
          .findFirst()
          .map(groups -> new Match(rule, groups));
    } catch (BoundedPattern.TooCostly e) {
      throw new Undecided(rule, e.getMessage() + ". Simplify it.");
    }
  }
}
