package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.Message.Reply;
import dev.repairscope.cli.log.Message.RequestedCall;
import dev.repairscope.cli.log.Message.Result;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Gathers the spans of each OpenTelemetry trace, which exports spread over batches in any order.
 * Where model calls hold their messages, those are the conversation, and the tools' spans say which
 * calls failed. Otherwise the tools' spans are the calls.
 */
final class OtlpLog {
  private static final long MOST_WEIGHT = 8_000_000;
  private static final long SPAN_WEIGHT = 500;

  private final Conversations conversations;
  private final Problems problems;
  private final Consumer<RecordedRun> runs;
  private final Map<String, List<Span>> traces = new LinkedHashMap<>(16, 0.75f, true);
  private long weight;
  private long firstLine;
  private boolean sawGenAi;

  OtlpLog(Conversations conversations, Problems problems, Consumer<RecordedRun> runs) {
    this.conversations = conversations;
    this.problems = problems;
    this.runs = runs;
  }

  void add(JsonNode export, long line) {
    firstLine = firstLine == 0 ? line : firstLine;
    Span.in(export, line)
        .filter(
            span -> span.isModelCall() || span.isToolCall() || span.otherConvention().isPresent())
        .forEach(
            span -> {
              sawGenAi = true;
              traces.computeIfAbsent(span.trace(), id -> new ArrayList<>()).add(span);
              weight += weightOf(span);
            });
    readDownTo(MOST_WEIGHT);
  }

  void endFile() {
    readDownTo(0);
    if (firstLine > 0 && !sawGenAi) {
      problems.report(
          firstLine, "this OTLP export has no model call or tool call in the GenAI conventions");
    }
  }

  private static long weightOf(Span span) {
    return SPAN_WEIGHT + span.attributes().toString().length();
  }

  private void readDownTo(long most) {
    while (weight > most) {
      List<Span> spans = Objects.requireNonNull(traces.remove(traces.keySet().iterator().next()));
      weight -= spans.stream().mapToLong(OtlpLog::weightOf).sum();
      spans.sort(Comparator.comparingLong(Span::start));
      try {
        read(spans);
      } catch (BadRecord e) {
        problems.report(spans.get(0).line(), e);
      }
    }
  }

  private void read(List<Span> spans) {
    Set<String> failed =
        spans.stream()
            .filter(span -> span.isToolCall() && span.error() != null)
            .map(span -> span.text("tool.call.id"))
            .filter(id -> !id.isEmpty())
            .collect(Collectors.toSet());
    List<Span> requests =
        spans.stream().filter(span -> span.isModelCall() && span.hasMessages()).toList();
    if (!requests.isEmpty()) {
      requests.forEach(request -> addRequest(request, failed));
    } else if (spans.stream().anyMatch(Span::isToolCall)) {
      runs.accept(fromToolSpans(spans));
    } else {
      throw spans.stream()
          .flatMap(span -> span.otherConvention().stream())
          .findFirst()
          .map(convention -> UnreadFormats.named("OTLP in " + convention))
          .orElseGet(
              () ->
                  BadRecord.ofFormat(
                      "this OTLP trace has neither `gen_ai.input.messages` nor `execute_tool` spans; have the instrumentation capture content, in the GenAI conventions of 1.37 or later"));
    }
  }

  private void addRequest(Span span, Set<String> failed) {
    List<Message> messages = new ArrayList<>();
    JsonNode instructions = span.get("system_instructions");
    if (!instructions.isMissingNode()) {
      messages.add(
          new Message.Instructions(
              MessageParser.content(
                  instructions.asText().startsWith("[{")
                      ? Fields.unquoted(instructions)
                      : instructions)));
    }
    messages.addAll(MessageParser.parse(Fields.unquoted(span.get("input.messages"))));
    LoggedRequest request =
        LoggedRequest.of(
            span.trace(),
            problems.place(span.line()),
            messages,
            ToolSets.functions(span.get("tool.definitions")),
            "");
    GrowingConversation conversation =
        conversations.add(request.flagging(result -> failed.contains(result.callId())));
    if (span.error() != null) {
      conversation.markUnanswered();
    } else {
      List<Message> output = MessageParser.parse(Fields.unquoted(span.get("output.messages")));
      conversations.answer(
          conversation, LoggedResponse.of("", output.stream().limit(1).toList(), span.usage()));
    }
  }

  private RecordedRun fromToolSpans(List<Span> spans) {
    List<Message> messages = new ArrayList<>(List.of(new Message.User("")));
    boolean hasTurns = spans.stream().anyMatch(Span::isModelCall);
    Reply turn = null;
    for (Span span : spans) {
      if (span.isModelCall() || (span.isToolCall() && (turn == null || !hasTurns))) {
        turn = new Reply("", new ArrayList<>(), span.usage());
        messages.add(turn);
      }
      if (turn != null && span.isToolCall()) {
        String id = String.valueOf(messages.size());
        turn.calls()
            .add(new RequestedCall(id, span.text("tool.name"), span.text("tool.call.arguments")));
        String result = span.text("tool.call.result");
        String error = span.error();
        messages.add(
            error == null
                ? new Result(id, "", result, null)
                : new Result(id, "", result.isEmpty() ? error : result, true));
      }
    }
    Span first = spans.get(0);
    List<JsonNode> tools =
        spans.stream()
            .map(span -> ToolSets.functions(span.get("tool.definitions")))
            .filter(list -> !list.isEmpty())
            .findFirst()
            .orElse(List.of());
    boolean hasContent =
        spans.stream().anyMatch(span -> !span.get("tool.call.arguments").isMissingNode());
    return ChatLog.run(
        LoggedRequest.of(first.trace(), problems.place(first.line()), messages, tools, ""),
        hasContent ? LogFormat.CHAT_LOG : LogFormat.TRACE_WITHOUT_CONTENT);
  }
}
