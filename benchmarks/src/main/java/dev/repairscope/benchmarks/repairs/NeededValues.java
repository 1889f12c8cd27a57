package dev.repairscope.benchmarks.repairs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.langchain4j.Messages;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values of a recovery's calls that only an earlier step could have given a repair. They are
 * found by plain matching, apart from the product's own data flow.
 */
record NeededValues(Set<String> values) {
  /** A shorter value stands in most texts by chance. */
  private static final int SHORTEST = 3;

  static NeededValues of(LoggedFailure failure) {
    List<Exchange> steps = failure.steps();
    Exchange failed = steps.get(steps.size() - 1);
    String inEveryPrompt =
        plain(
            failure.request()
                + " "
                + failed.call()
                + " "
                + failed.reply().text()
                + " "
                + failure.tools().stream().map(Messages::jsonOf).toList());
    String earlier =
        plain(
            Stream.concat(
                    failure.earlierTurns().stream().flatMap(NeededValues::supplied),
                    steps.subList(0, steps.size() - 1).stream()
                        .map(step -> step.call() + " " + step.reply().text()))
                .collect(Collectors.joining(" ")));
    return new NeededValues(
        failure.recovery().stream()
            .filter(step -> !step.reply().failed())
            .flatMap(step -> ArgumentJson.parse(step.call().arguments()).stream())
            .flatMap(NeededValues::leaves)
            .map(NeededValues::plain)
            .filter(
                value ->
                    value.strip().length() >= SHORTEST
                        && earlier.contains(value)
                        && !inEveryPrompt.contains(value))
            .collect(Collectors.toCollection(TreeSet::new)));
  }

  /** The share of the values that stand in this text. */
  double shareIn(String text) {
    String held = plain(text);
    return (double) values.stream().filter(held::contains).count() / values.size();
  }

  /** The agent's own prose supplies nothing, as it only repeats what it has read. */
  private static Stream<String> supplied(ChatMessage message) {
    return message instanceof AiMessage reply
        ? reply.toolExecutionRequests().stream().map(ToolExecutionRequest::arguments)
        : Stream.of(Messages.textOf(message));
  }

  private static Stream<String> leaves(JsonNode value) {
    return value.isContainerNode()
        ? value.valueStream().flatMap(NeededValues::leaves)
        : value.isTextual() || value.isNumber() ? Stream.of(value.asText()) : Stream.empty();
  }

  /** Words in lower case between spaces, so that a value matches whole, however it is quoted. */
  static String plain(String text) {
    return (" " + text + " ")
        .replaceAll("\\\\+[nrt]", " ")
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]+", " ");
  }
}
