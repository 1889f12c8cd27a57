package dev.repairscope.workflow.internal.live;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Screen;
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

  private final Agent agent;
  private final Screen screen;

  private final Set<String> inChangedTexts = new HashSet<>();
  private final Set<String> visible = new HashSet<>();
  private int firstUnread;

  HiddenWords(Agent agent, Screen screen) {
    this.agent = agent;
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
    List<Node> steps = agent.ownStepsFrom(firstUnread);
    if (steps.isEmpty()) {
      return;
    }
    firstUnread = steps.get(steps.size() - 1).id() + 1;
    if (!inChangedTexts.isEmpty()) {
      steps.forEach(this::read);
    } else if (steps.stream().anyMatch(step -> !screened(step).equals(step.output()))) {
      agent.ownStepsFrom(0).forEach(this::read);
    }
  }

  private void read(Node node) {
    String left = screened(node);
    words(left).forEach(visible::add);
    if (!left.equals(node.output())) {
      words(node.output()).forEach(inChangedTexts::add);
    }
  }

  /** A turn may be the workflow's own text, which is no message of the conversation. */
  private String screened(Node step) {
    return step.type() == NodeType.MODEL_TURN ? step.output() : screen.outputOf(step);
  }

  private static Stream<String> words(String text) {
    return ESCAPE_OR_WORD
        .matcher(text)
        .results()
        .filter(match -> match.group(1) != null)
        .map(MatchResult::group);
  }
}
