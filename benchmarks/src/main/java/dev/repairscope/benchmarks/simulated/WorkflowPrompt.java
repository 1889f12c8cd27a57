package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a request for a workflow, a review or a patch says. */
record WorkflowPrompt(String system, String text) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern GOAL = Pattern.compile("(?m)^Goal: (.*)$");
  private static final Pattern UNFINISHED = Pattern.compile("(?m)^- (\\d+)\\. (\\{.*\\})$");
  private static final Pattern COUNTS = Pattern.compile("(?m)^Unfinished steps, (\\d+) of (\\d+):");
  private static final Pattern PENDING =
      Pattern.compile("(?m)^Step \\d+ is about to call (\\w+) (\\{.*\\})$");

  /** Empty for the requests of a step-by-step agent and of its repairs, which offer tools. */
  static Optional<WorkflowPrompt> of(ChatRequest request) {
    List<ChatMessage> messages = request.messages();
    return request.toolSpecifications().isEmpty()
            && messages.size() > 1
            && messages.get(0) instanceof SystemMessage system
            && system.text().contains("workflow")
            && messages.get(1) instanceof UserMessage user
        ? Optional.of(new WorkflowPrompt(system.text(), user.singleText()))
        : Optional.empty();
  }

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  String goal() {
    return GOAL.matcher(text)
        .results()
        .findFirst()
        .map(found -> json(found.group(1)).asText())
        .orElse("");
  }

  boolean wantsAWorkflow() {
    return system.startsWith("Write a workflow");
  }

  boolean offers(String operation) {
    return system.contains("{\"" + operation + "\":");
  }

  /** The call that a review is about. */
  Optional<Call> pending() {
    return PENDING
        .matcher(text)
        .results()
        .findFirst()
        .map(found -> Call.of(found.group(1), json(found.group(2))));
  }

  /** The unfinished steps that are shown, by number. */
  NavigableMap<Integer, JsonNode> unfinished() {
    TreeMap<Integer, JsonNode> steps = new TreeMap<>();
    UNFINISHED
        .matcher(text)
        .results()
        .forEach(step -> steps.put(Integer.valueOf(step.group(1)), json(step.group(2))));
    return steps;
  }

  boolean showsAllUnfinished() {
    return COUNTS
        .matcher(text)
        .results()
        .anyMatch(counts -> counts.group(1).equals(counts.group(2)));
  }
}
