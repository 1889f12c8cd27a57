package dev.repairscope.benchmarks.models;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes replies, and reads the history in requests, in each provider's own format. */
enum Wire {
  OPENAI,
  OLLAMA,
  ANTHROPIC;

  private static final AtomicInteger IDS = new AtomicInteger();

  /** A call or its result in a request. Ollama's results have no id. */
  record Part(String id, String text) {}

  String option() {
    return "--provider=" + name();
  }

  String says(String text, boolean withUsage) {
    return switch (this) {
      case OPENAI, OLLAMA -> reply("`content`:`" + text + "`", "stop", withUsage);
      case ANTHROPIC -> reply("{`type`:`text`,`text`:`" + text + "`}", "end_turn", withUsage);
    };
  }

  /** A reply that thinks and then calls the tool once with each of the arguments. */
  String calls(boolean cutOff, String tool, String... arguments) {
    String calls = Stream.of(arguments).map(it -> call(tool, it)).collect(Collectors.joining(","));
    return switch (this) {
      case OPENAI, OLLAMA ->
          reply(
              "`reasoning_content`:`Hmm.`,`tool_calls`:[" + calls + "]",
              cutOff ? "length" : "tool_calls",
              true);
      case ANTHROPIC ->
          reply(
              "{`type`:`thinking`,`thinking`:`Hmm.`,`signature`:`signed`},"
                  + "{`type`:`redacted_thinking`,`data`:`sealed`},"
                  + calls,
              cutOff ? "max_tokens" : "tool_use",
              true);
    };
  }

  private String call(String tool, String arguments) {
    String id = "id" + IDS.incrementAndGet();
    return switch (this) {
      case OPENAI ->
          "{`id`:`%s`,`type`:`function`,`function`:{`name`:`%s`,`arguments`:`%s`}}"
              .formatted(id, tool, arguments.replace("`", "\\`"));
      case OLLAMA -> "{`function`:{`name`:`%s`,`arguments`:%s}}".formatted(tool, arguments);
      case ANTHROPIC ->
          "{`type`:`tool_use`,`id`:`%s`,`name`:`%s`,`input`:%s}".formatted(id, tool, arguments);
    };
  }

  private String reply(String content, String finish, boolean withUsage) {
    String body =
        switch (this) {
          case OPENAI ->
              "`choices`:[{`message`:{`role`:`assistant`,%s},`finish_reason`:`%s`}]"
                  .formatted(content, finish);
          case OLLAMA ->
              "`message`:{`role`:`assistant`,%s},`done`:true,`done_reason`:`%s`"
                  .formatted(content, finish);
          case ANTHROPIC -> "`content`:[%s],`stop_reason`:`%s`".formatted(content, finish);
        };
    String usage =
        switch (this) {
          case OPENAI ->
              ",`usage`:{`prompt_tokens`:100,`completion_tokens`:10,"
                  + "`prompt_tokens_details`:{`cached_tokens`:60},"
                  + "`completion_tokens_details`:{`reasoning_tokens`:4}}";
          case OLLAMA -> ",`prompt_eval_count`:100,`eval_count`:10";
          case ANTHROPIC ->
              ",`usage`:{`input_tokens`:15,`cache_creation_input_tokens`:25,"
                  + "`cache_read_input_tokens`:60,`output_tokens`:10}";
        };
    return "{`model`:`tiny`," + body + (withUsage ? usage : "") + "}";
  }

  List<Part> callsIn(JsonNode request) {
    if (this == ANTHROPIC) {
      return blocks(request, "tool_use")
          .map(it -> new Part(it.path("id").asText(), it.path("input").toString()))
          .toList();
    }
    return request
        .path("messages")
        .valueStream()
        .flatMap(message -> message.path("tool_calls").valueStream())
        .map(
            call -> {
              JsonNode arguments = call.at("/function/arguments");
              return new Part(
                  this == OPENAI ? call.path("id").asText() : "",
                  this == OPENAI ? arguments.asText() : arguments.toString());
            })
        .toList();
  }

  List<Part> resultsIn(JsonNode request) {
    if (this == ANTHROPIC) {
      return blocks(request, "tool_result")
          .map(it -> new Part(it.path("tool_use_id").asText(), it.path("content").toString()))
          .toList();
    }
    return request
        .path("messages")
        .valueStream()
        .filter(message -> message.path("role").asText().equals("tool"))
        .map(it -> new Part(it.path("tool_call_id").asText(""), it.path("content").asText()))
        .toList();
  }

  static Stream<JsonNode> blocks(JsonNode request, String type) {
    return request
        .path("messages")
        .valueStream()
        .flatMap(message -> message.path("content").valueStream())
        .filter(block -> block.path("type").asText().equals(type));
  }
}
