package dev.repairscope.workflow.internal.live;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.internal.engine.Screen;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows what the application hides in a tool's result. A workflow copies a result's values into
 * names, arguments and questions, where no filter would know them again. So a word that has only
 * ever stood in a hidden part is masked wherever it turns up.
 */
final class HiddenWords {
  /** An escape is matched apart, so that a word is the same however often its text was quoted. */
  private static final Pattern ESCAPE_OR_WORD =
      Pattern.compile("\\\\++(?:u\\p{XDigit}{4}|[bfnrt])?|([\\p{L}\\p{N}]{3,}+)");

  private final TreeRecorder tree;
  private final Screen screen;

  private final Set<String> inChangedTexts = new HashSet<>();
  private final Set<String> visible = new HashSet<>();
  private int firstUnread;

  HiddenWords(TreeRecorder tree, Screen screen) {
    this.tree = tree;
    this.screen = screen;
  }

  String mask(String text) {
    readNewSteps();
    return inChangedTexts.isEmpty()
        ? text
        : ESCAPE_OR_WORD
            .matcher(text)
            .replaceAll(
                match ->
                    isHidden(match.group())
                        ? Secrets.MASK
                        : Matcher.quoteReplacement(match.group()));
  }

  private boolean isHidden(String word) {
    return inChangedTexts.contains(word) && !visible.contains(word);
  }

  /** Most applications hide nothing, and then no word is collected. */
  private void readNewSteps() {
    List<TreeRecorder.Step> steps = tree.stepsFrom(firstUnread);
    if (steps.isEmpty()) {
      return;
    }
    firstUnread = steps.get(steps.size() - 1).node().id() + 1;
    if (!inChangedTexts.isEmpty()) {
      steps.forEach(step -> read(step.node()));
    } else if (steps.stream()
        .map(TreeRecorder.Step::node)
        .anyMatch(node -> !screened(node).equals(node.output()))) {
      tree.steps().forEach(step -> read(step.node()));
    }
  }

  private void read(Node node) {
    String left = screened(node);
    words(left).forEach(visible::add);
    if (!left.equals(node.output())) {
      words(node.output()).forEach(inChangedTexts::add);
    }
  }

  private String screened(Node node) {
    return switch (node.type()) {
      case TOOL_CALL -> screen.result(node.name(), node.output());
      case REQUEST -> screen.fromUser(node.output());
      default -> node.output();
    };
  }

  private static Stream<String> words(String text) {
    return ESCAPE_OR_WORD
        .matcher(text)
        .results()
        .filter(match -> match.group(1) != null)
        .map(MatchResult::group);
  }
}
