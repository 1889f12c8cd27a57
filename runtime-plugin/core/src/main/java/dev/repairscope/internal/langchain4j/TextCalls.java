package dev.repairscope.internal.langchain4j;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.engine.Answer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a reply that is nothing but a call written as text. Such a call never runs. It is
 * turned into a call that is answered with a notice, so that LangChain4j itself asks the model
 * again.
 */
final class TextCalls {
  static final String NOTICE =
      Answer.bracketed(
          "not run, because you wrote this call as text. To run it, make a real tool call. If the text was your answer, give it again.");

  private static final String ID = "wasAsText";
  private static final Set<String> KEYS =
      Set.of("name", "arguments", "parameters", "input", "type", "id");
  private static final String OPENING =
      "\\s*+(?:```(?:json)?|<tool_call>|\\[TOOL_CALLS])?\\s*+\\[?\\s*+";
  private static final Pattern WHOLE =
      Pattern.compile("(?s)" + OPENING + "(\\{.*})\\s*+]?\\s*+(?:```|</tool_call>)?\\s*+");
  private static final Pattern START =
      Pattern.compile(
          OPENING
              + "\\{\\s*+\"(?:type\"\\s*+:\\s*+\"function\"\\s*+,\\s*+\")?(?:function\"\\s*+:\\s*+\\{\\s*+\")?name\"\\s*+:\\s*+\"([^\"]{1,128}+)\"");
  private static final Pattern IN_REASONING =
      Pattern.compile("(?:\\{\\s*+\"name\"\\s*+:\\s*+\"|<function=)([\\w.-]{1,128}+)");

  /** A JSON object, which may follow a tool's name as it does in a repair's prompt. */
  private static final Pattern OBJECT =
      Pattern.compile("(?:(?<![\\w.-])(?<tool>[\\w.-]{1,128}+)[ (]?)?(?<object>\\{)\\s*+[\"}]");

  private static final Pattern FRAME =
      Pattern.compile("(?:```(?:json)?|</?tool_call>|\\[TOOL_CALLS]|[\\s\\[\\],)])*+");

  private static final int MAX_OBJECTS = 99;
  private static final JsonFactory JSON = new JsonFactory();

  private TextCalls() {}

  static boolean isStandIn(ToolExecutionRequest call) {
    return ID.equals(call.id());
  }

  /** The call that stands in for this reply, if it is a call as text and the first in its turn. */
  static Optional<ToolExecutionRequest> standInFor(AiMessage reply, ChatRequest request) {
    String text = Objects.requireNonNullElse(reply.text(), "");
    Optional<ToolCall> written =
        text.isBlank() ? inReasoning(reply.thinking(), request) : inText(text);
    return written
        .filter(call -> isOffered(call.tool(), request) && mayAskAgain(request))
        .map(
            call ->
                ToolExecutionRequest.builder()
                    .id(ID)
                    .name(call.tool())
                    .arguments(call.arguments())
                    .build());
  }

  /** Whether a stream that has begun so may yet turn out to be such a reply. */
  static boolean mayBecomeOne(CharSequence start, ChatRequest request) {
    Matcher call = START.matcher(start);
    boolean may = call.lookingAt() ? isOffered(call.group(1), request) : call.hitEnd();
    return may && mayAskAgain(request);
  }

  /** The calls of offered tools that a repair model wrote into its text, in their order. */
  static List<ToolExecutionRequest> anywhereIn(String text, ChatRequest request) {
    Set<ToolCall> calls = new LinkedHashSet<>();
    Matcher start = OBJECT.matcher(text);
    for (int from = 0, tried = 0; tried < MAX_OBJECTS && start.find(from); tried++) {
      int end = endOfObject(text, start.start("object"));
      callIn(text.substring(start.start("object"), end), start.group("tool"), request)
          .ifPresent(calls::add);
      from = end;
    }
    List<ToolExecutionRequest> requests = new ArrayList<>();
    for (ToolCall call : calls) {
      // Some providers take only ids of nine letters and digits.
      String id =
          String.format(Locale.ROOT, "text%03d%02d", request.messages().size(), requests.size());
      requests.add(
          ToolExecutionRequest.builder()
              .id(id)
              .name(call.tool())
              .arguments(call.arguments())
              .build());
    }
    return requests;
  }

  /** Whether a text has more than calls of offered tools, and fences or tags around them. */
  static boolean hasProse(String text, ChatRequest request) {
    Matcher start = OBJECT.matcher(text);
    int from = 0;
    for (int tried = 0; tried < MAX_OBJECTS && start.find(from); tried++) {
      int end = endOfObject(text, start.start("object"));
      String named = start.group("tool");
      boolean bare =
          FRAME.matcher(text.substring(from, start.start())).matches()
              && callIn(text.substring(start.start("object"), end), named, request)
                  .filter(call -> named == null || named.equals(call.tool()))
                  .isPresent();
      if (!bare) {
        return true;
      }
      from = end;
    }
    return !FRAME.matcher(text.substring(from)).matches();
  }

  /** The call of an offered tool that an object spells out, or whose arguments it holds. */
  private static Optional<ToolCall> callIn(
      String object, @Nullable String named, ChatRequest request) {
    return inText(object)
        .or(
            () ->
                named == null
                    ? Optional.empty()
                    : ArgumentJson.parse(object).map(unused -> new ToolCall(named, object)))
        .filter(call -> isOffered(call.tool(), request));
  }

  /** Where the JSON object that opens here ends, or the next place if it is none. */
  private static int endOfObject(String text, int open) {
    try (JsonParser parser = JSON.createParser(text.substring(open))) {
      parser.nextToken();
      parser.skipChildren();
      return open + (int) parser.currentLocation().getCharOffset();
    } catch (IOException broken) {
      return open + 1;
    }
  }

  private static Optional<ToolCall> inText(String text) {
    Matcher whole = WHOLE.matcher(text);
    return (whole.matches() ? ArgumentJson.parse(whole.group(1)) : Optional.<ObjectNode>empty())
        .<JsonNode>map(call -> call.has("function") ? call.get("function") : call)
        .filter(
            call -> call.properties().stream().allMatch(member -> KEYS.contains(member.getKey())))
        .flatMap(
            call ->
                Stream.of("arguments", "parameters", "input")
                    .filter(call::has)
                    .map(call::get)
                    .findFirst()
                    .map(
                        arguments ->
                            new ToolCall(
                                call.path("name").asText(),
                                arguments.isObject()
                                    ? ArgumentJson.write(arguments)
                                    : arguments.isTextual()
                                            && ArgumentJson.isObject(arguments.asText())
                                        ? arguments.asText()
                                        : "{}")));
  }

  private static Optional<ToolCall> inReasoning(@Nullable String thinking, ChatRequest request) {
    return IN_REASONING
        .matcher(Objects.requireNonNullElse(thinking, ""))
        .results()
        .map(found -> new ToolCall(found.group(1), "{}"))
        .filter(call -> isOffered(call.tool(), request))
        .reduce((before, after) -> after);
  }

  private static boolean isOffered(String name, ChatRequest request) {
    return request.toolSpecifications().stream().anyMatch(tool -> tool.name().equals(name));
  }

  private static boolean mayAskAgain(ChatRequest request) {
    boolean asked = false;
    for (ChatMessage message : request.messages()) {
      asked =
          message instanceof ToolExecutionResultMessage result
              ? asked || Results.text(result.contents()).equals(NOTICE)
              : asked && !(message instanceof UserMessage);
    }
    boolean wantsJson =
        request.responseFormat() != null
            && request.responseFormat().type() == ResponseFormatType.JSON;
    return !asked
        && !wantsJson
        && request.toolChoice() != ToolChoice.NONE
        && !request.toolSpecifications().isEmpty();
  }
}
