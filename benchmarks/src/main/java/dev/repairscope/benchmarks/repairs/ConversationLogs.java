package dev.repairscope.benchmarks.repairs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Effect;
import dev.repairscope.ToolCall;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.internal.langchain4j.Messages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the failed calls in logged conversations from which the agent recovered before the user
 * spoke again: a later call of that tool succeeded, after a write or with other arguments.
 *
 * <p>Logs declare no effects, so a tool is a read by its name. A tool may call the writes that its
 * recoveries in the other half of the tasks needed, as in a policy that was written from those
 * logs.
 */
final class ConversationLogs {
  static final String SOURCE = "tool-traces";

  private static final Predicate<String> IS_READ =
      Pattern.compile(
              "(get|list|search|find|check|view|display|retrieve|estimate|calculate|compute)"
                  + "([_A-Z].*)?|\\w+_get_\\w+|ls|pwd|cat|grep|tail|wc|du|diff|think")
          .asMatchPredicate();

  private final List<LoggedFailure> failures = new ArrayList<>();
  private final List<Chat> chats = new ArrayList<>();
  private final Map<Sample.Half, Map<String, Set<String>>> helpers =
      new EnumMap<>(Sample.Half.class);
  private final Map<JsonNode, ToolSpecification> specifications = new HashMap<>();

  private final boolean acrossTurns;

  private ConversationLogs(boolean acrossTurns) {
    this.acrossTurns = acrossTurns;
  }

  /** A whole conversation, as the messages of each of its turns. */
  record Chat(String task, List<List<ChatMessage>> turns, String words) {
    Chat(String task, List<List<ChatMessage>> turns) {
      this(
          task,
          turns,
          NeededValues.plain(
              turns.stream()
                  .flatMap(List::stream)
                  .map(Messages::textOf)
                  .collect(Collectors.joining(" "))));
    }
  }

  static ConversationLogs read(List<Path> files, Consumer<String> problems) {
    return read(files, false, problems);
  }

  /** {@code acrossTurns} also counts a recovery that came after the user had spoken again. */
  static ConversationLogs read(List<Path> files, boolean acrossTurns, Consumer<String> problems) {
    ConversationLogs logs = new ConversationLogs(acrossTurns);
    for (Path file : files) {
      try {
        TraceReader.read(file, run -> logs.add(file, run), problems);
      } catch (IOException e) {
        throw new BadInputException(String.valueOf(e.getMessage()), e);
      }
    }
    return logs;
  }

  List<LoggedFailure> failures() {
    return failures;
  }

  List<Chat> chats() {
    return chats;
  }

  private Set<String> helpersOf(String tool, Sample.Half half) {
    return helpers
        .computeIfAbsent(half, it -> new HashMap<>())
        .computeIfAbsent(tool, it -> new TreeSet<>());
  }

  /** What the user asked, the calls that followed and the agent's last words. */
  private record Turn(String request, List<Exchange> steps, StringBuilder said) {
    Stream<ChatMessage> messages(String number) {
      List<ChatMessage> messages = new ArrayList<>(List.of(UserMessage.from(request)));
      for (Exchange step : steps) {
        String id = "turn" + number + "_" + messages.size();
        messages.add(step.asRequest(id));
        messages.add(
            ToolExecutionResultMessage.builder()
                .id(id)
                .toolName(step.call().tool())
                .text(step.reply().text())
                .isError(step.reply().failed())
                .build());
      }
      messages.add(AiMessage.from(said.toString()));
      return messages.stream();
    }
  }

  private static List<Turn> turns(RecordedRun run) {
    List<Turn> turns = new ArrayList<>();
    for (Node node : run.steps().nodes()) {
      if (node.type() == NodeType.REQUEST && !node.output().isBlank()) {
        turns.add(new Turn(node.output(), new ArrayList<>(), new StringBuilder()));
      } else if (!turns.isEmpty()) {
        Turn turn = turns.get(turns.size() - 1);
        if (node.type() != NodeType.TOOL_CALL) {
          turn.said().append(node.output());
        } else if (node.status() != Status.RUNNING) {
          turn.steps()
              .add(
                  new Exchange(
                      turn.said().toString(),
                      new ToolCall(node.name(), node.input()),
                      new Exchange.Reply(node.output(), node.status() != Status.SUCCEEDED)));
          turn.said().setLength(0);
        }
      }
    }
    return turns;
  }

  private void add(Path file, RecordedRun run) {
    List<Turn> turns = turns(run);
    String task = run.id().isEmpty() ? run.place() : run.id();
    if (turns.isEmpty()) {
      return;
    }
    chats.add(
        new Chat(
            turns.get(0).request(),
            IntStream.range(0, turns.size())
                .mapToObj(
                    number -> turns.get(number).messages(chats.size() + "_" + number).toList())
                .toList()));
    Sample.Half half = Sample.halfOf(turns.get(0).request());
    List<Exchange> calls = new ArrayList<>();
    for (int number = 0; number < turns.size(); number++) {
      Turn turn = turns.get(number);
      for (int index = 0; index < turn.steps().size(); index++) {
        List<Exchange> recovery =
            recovery(
                turns.subList(number, acrossTurns ? turns.size() : number + 1).stream()
                    .flatMap(later -> later.steps().stream())
                    .skip(index)
                    .toList());
        String tool = turn.steps().get(index).call().tool();
        if (!recovery.isEmpty()
            && run.tools().stream().anyMatch(it -> it.path("name").asText().equals(tool))) {
          List<Exchange> earlier = List.copyOf(calls);
          Set<String> mayCall =
              helpersOf(tool, half == Sample.Half.REPORT ? Sample.Half.TUNING : Sample.Half.REPORT);
          RecordedStage.prerequisites(recovery, IS_READ)
              .forEach(step -> helpersOf(tool, half).add(step.call().tool()));
          List<ToolSpecification> tools = tools(run);
          failures.add(
              new LoggedFailure(
                  SOURCE,
                  file.getFileName() + ":" + task + "#" + (calls.size() + 1),
                  turns.get(0).request(),
                  IntStream.range(0, number)
                      .boxed()
                      .flatMap(i -> turns.get(i).messages(String.valueOf(i)))
                      .toList(),
                  turn.request(),
                  turn.steps().subList(0, index + 1),
                  tools,
                  tools.stream()
                      .map(ToolSpecification::name)
                      .filter(IS_READ)
                      .collect(Collectors.toMap(name -> name, name -> Effect.READ)),
                  Collections.unmodifiableSet(mayCall),
                  recovery.subList(1, recovery.size()),
                  () -> new RecordedStage(recovery, earlier, IS_READ)));
        }
        calls.add(turn.steps().get(index));
      }
    }
  }

  /** The steps from a failed first one to its tool's next success; none if nothing was mended. */
  private static List<Exchange> recovery(List<Exchange> steps) {
    ToolCall failed = steps.get(0).call();
    for (int end = 1; steps.get(0).reply().failed() && end < steps.size(); end++) {
      Exchange step = steps.get(end);
      if (step.call().tool().equals(failed.tool()) && !step.reply().failed()) {
        List<Exchange> recovery = steps.subList(0, end + 1);
        boolean unchanged =
            Exchange.key(step.call()).equals(Exchange.key(failed))
                && RecordedStage.prerequisites(recovery, IS_READ).isEmpty();
        return unchanged ? List.of() : recovery;
      }
    }
    return List.of();
  }

  private List<ToolSpecification> tools(RecordedRun run) {
    Map<String, ToolSpecification> byName = new TreeMap<>();
    for (JsonNode tool : run.tools()) {
      try {
        byName.put(
            tool.path("name").asText(),
            specifications.computeIfAbsent(tool, it -> ToolSpecification.fromJson(it.toString())));
      } catch (IllegalArgumentException e) {
        throw new BadInputException(
            "%s: the schema of the tool %s cannot be read (%s)."
                .formatted(run.place(), tool.path("name"), e.getMessage()),
            e);
      }
    }
    return List.copyOf(byName.values());
  }
}
