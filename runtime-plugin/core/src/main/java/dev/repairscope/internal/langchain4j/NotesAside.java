package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.internal.engine.StoredNote;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Lets the service's transformer read a JSON result as its tool gave it. With a note of ours the
 * result would no longer parse, and a filter that removes fields would let them all through.
 */
final class NotesAside {
  private NotesAside() {}

  /** Takes the notes off, applies the transformer, and puts them back. */
  static ChatRequest transform(ChatRequest request, UnaryOperator<ChatRequest> transformer) {
    if (request.messages().stream().noneMatch(message -> notedJson(message).isPresent())) {
      return transformer.apply(request);
    }
    // Ids can repeat or be missing, so the results that share one are paired from the latest back.
    Map<List<String>, Deque<Optional<StoredNote.Parts>>> byCall = new HashMap<>();
    List<ChatMessage> bare = new ArrayList<>();
    for (ChatMessage message : request.messages()) {
      if (message instanceof ToolExecutionResultMessage result) {
        Optional<StoredNote.Parts> parts = notedJson(result);
        byCall.computeIfAbsent(callOf(result), call -> new ArrayDeque<>()).push(parts);
        bare.add(parts.isEmpty() ? result : withText(result, parts.get().result()));
      } else {
        bare.add(message);
      }
    }
    ChatRequest transformed = transformer.apply(Messages.withMessages(request, bare));

    TransformerScreen screen = new TransformerScreen(transformer, null);
    List<ChatMessage> noted = new ArrayList<>(transformed.messages());
    for (int index = noted.size() - 1; index >= 0; index--) {
      if (noted.get(index) instanceof ToolExecutionResultMessage result) {
        Optional<StoredNote.Parts> parts =
            Optional.ofNullable(byCall.get(callOf(result)))
                .map(Deque::poll)
                .flatMap(found -> found);
        if (parts.isPresent()) {
          noted.set(
              index,
              withText(
                  result,
                  screen.note(result, parts.get().before())
                      + Messages.textOf(result)
                      + screen.note(result, parts.get().after())));
        }
      }
    }
    return Messages.withMessages(transformed, noted);
  }

  private static Optional<StoredNote.Parts> notedJson(ChatMessage message) {
    return message instanceof ToolExecutionResultMessage result
            && result.contents().size() == 1
            && result.contents().get(0) instanceof TextContent only
        ? StoredNote.aroundJson(only.text())
        : Optional.empty();
  }

  private static List<String> callOf(ToolExecutionResultMessage result) {
    return List.of(String.valueOf(result.id()), String.valueOf(result.toolName()));
  }

  private static ChatMessage withText(ToolExecutionResultMessage result, String text) {
    return History.copy(result).contents(List.<Content>of(TextContent.from(text))).build();
  }
}
