package dev.repairscope.internal.policy;

import dev.repairscope.PolicyException;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Puts the YAML parser's complaints on one line, with the remedy for the usual slips. */
final class SyntaxErrors {
  private SyntaxErrors() {}

  static PolicyException explain(RuntimeException e, String text, Place lastRead) {
    int line = lastRead.line();
    String problem = "an escape or a value cannot be read";
    if (e instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
      line = marked.getProblemMark().getLine() + 1;
      String context = String.valueOf(marked.getContext());
      String written = text.lines().skip(line - 1L).findFirst().orElse("");
      problem = marked.getProblem().strip();
      if (marked.getContextMark() != null && marked.getContextMark().getLine() + 1 < line) {
        int opened = marked.getContextMark().getLine() + 1;
        if (context.contains("simple key") || context.contains("quoted scalar")) {
          line = opened;
        } else if (context.contains("flow")) {
          problem += " (the bracket was opened on line " + opened + ")";
        }
      }
      problem += "; " + remedy(context, problem, written);
    } else if (e instanceof ReaderException unreadable) {
      int at = Math.max(0, text.indexOf(unreadable.getCodePoint()));
      line = 1 + (int) text.chars().limit(at).filter(c -> c == '\n').count();
      problem =
          "the character U+%04X is not allowed; remove it".formatted(unreadable.getCodePoint());
    }
    Place place = new Place(lastRead.source(), line);
    return new PolicyException(place.say("not valid YAML: " + problem), e);
  }

  private static String remedy(String context, String problem, String line) {
    if (problem.contains("TAB")) {
      return "indent with spaces, not tabs";
    }
    if (line.startsWith("```")) {
      return "remove the Markdown fence";
    }
    if (problem.contains("escape")) {
      return "put a pattern in single quotes, where a backslash stands for itself";
    }
    if (context.contains("alias")) {
      return "put a glob that starts with * in quotes";
    }
    if (context.contains("quoted scalar")) {
      return "close the quote";
    }
    if (context.contains("flow")) {
      return line.contains("${")
          ? "put a value with ${...} in quotes"
          : "close each bracket, and quote a value that holds any of , : ? [ ] { }";
    }
    return "check the indentation and the \": \" after each key, and quote a value that holds \": \"";
  }
}
