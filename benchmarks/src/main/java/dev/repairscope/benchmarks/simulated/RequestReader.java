package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the steps out of a request: tool messages, the notes on them of what else ran, and the
 * lines of a repair prompt. It reads backwards and stops where the current task began, so the cost
 * does not grow with a chain of tasks.
 */
final class RequestReader {
  private record Exchange(String tool, String arguments, String result) {}

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String QUOTED = "(\"(?:[^\"\\\\]++|\\\\.)*+\")";
  private static final String CALL = "(\\w+) (\\{[^{}]*\\})";
  private static final Pattern STEP = Pattern.compile(CALL + " -> (?:[a-z ]+: )?" + QUOTED);
  private static final Pattern REQUEST = Pattern.compile("User request: " + QUOTED);
  private static final Pattern FAILURE =
      Pattern.compile("\nFailed call: " + CALL + "\\s+Error: " + QUOTED);

  /** Every request repeats the steps of the one before. */
  private final Map<Exchange, List<ObservedCall>> parsed = new ConcurrentHashMap<>();

  Transcript read(List<ChatMessage> messages) {
    Deque<ObservedCall> steps = new ArrayDeque<>();
    for (int i = messages.size() - 1; i >= 0; i--) {
      if (messages.get(i) instanceof UserMessage user) {
        return read(user.singleText(), steps);
      }
      if (messages.get(i) instanceof ToolExecutionResultMessage result) {
        List<ObservedCall> told =
            parsed.computeIfAbsent(exchange(messages, i, result), RequestReader::steps);
        for (int last = told.size() - 1; last >= 0; last--) {
          if (startsTask(told.get(last))) {
            return new Transcript(told.get(last).text(), List.copyOf(steps), null, 0);
          }
          steps.addFirst(told.get(last));
        }
      }
    }
    return new Transcript("", List.copyOf(steps), null, 0);
  }

  private static Transcript read(String prompt, Deque<ObservedCall> steps) {
    int end = prompt.lastIndexOf("\nFailed call: ");
    Matcher failure = FAILURE.matcher(prompt);
    if (end < 0 || !failure.find(end)) {
      return new Transcript(prompt, List.copyOf(steps), null, 0);
    }
    int repairSteps = steps.size();
    while (end > 0) {
      int start = prompt.lastIndexOf('\n', end - 1);
      Matcher line = STEP.matcher(prompt).region(start + 1, end);
      if (prompt.startsWith("\n- ", start) && line.find()) {
        ObservedCall step = step(line);
        if (startsTask(step)) {
          return new Transcript(step.text(), List.copyOf(steps), step(failure), repairSteps);
        }
        steps.addFirst(step);
      }
      end = start;
    }
    Matcher request = REQUEST.matcher(prompt);
    String introduction = request.find() ? json(request.group(1)).asText() : "";
    return new Transcript(introduction, List.copyOf(steps), step(failure), repairSteps);
  }

  private static boolean startsTask(ObservedCall step) {
    return step.call().equals(Call.NEXT_TASK);
  }

  /** Results follow their calls in order. */
  private static Exchange exchange(
      List<ChatMessage> messages, int index, ToolExecutionResultMessage result) {
    int turn = index - 1;
    while (turn > 0 && !(messages.get(turn) instanceof AiMessage)) {
      turn--;
    }
    ToolExecutionRequest call =
        ((AiMessage) messages.get(turn)).toolExecutionRequests().get(index - turn - 1);
    return new Exchange(call.name(), call.arguments(), result.text());
  }

  /** The calls that a note in square brackets reports, and then the call itself. */
  private static List<ObservedCall> steps(Exchange exchange) {
    String result = exchange.result();
    int note = result.contains("\n[") ? result.indexOf("\n[") : result.length();
    List<ObservedCall> steps = new ArrayList<>();
    Matcher reported = STEP.matcher(result).region(note, result.length());
    while (reported.find()) {
      steps.add(step(reported));
    }
    Call call = Call.of(exchange.tool(), json(exchange.arguments()));
    steps.add(ObservedCall.of(call, result.substring(0, note)));
    return steps;
  }

  private static ObservedCall step(Matcher match) {
    Call call = Call.of(match.group(1), json(match.group(2)));
    String text = json(match.group(3)).asText();
    return match.group().contains("-> outcome unknown: ")
        ? new ObservedCall(call, text, ObservedCall.Outcome.UNKNOWN, null)
        : ObservedCall.of(call, text);
  }

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException unreadable) {
      return MissingNode.getInstance();
    }
  }
}
