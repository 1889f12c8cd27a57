package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.internal.langchain4j.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What a peer is asked. */
sealed interface Input {
  /** As a scorer, a reviewer or an agent reads it. */
  String text();

  record Chat(ChatRequest request, String text) implements Input {
    static Chat of(String message) {
      return of(ChatRequest.builder().messages(UserMessage.from(message)).build());
    }

    static Chat of(ChatRequest request) {
      List<ChatMessage> messages = request.messages();
      return new Chat(
          request,
          messages.size() == 1
              ? Messages.textOf(messages.get(0))
              : messages.stream()
                  .map(message -> message.type() + ": " + Messages.textOf(message))
                  .collect(Collectors.joining("\n")));
    }

    /** The same request, with its tools and format, and a last word from the user. */
    ChatRequest with(String advice) {
      List<ChatMessage> messages = new ArrayList<>(request.messages());
      int last = messages.size() - 1;
      // Some chat templates refuse two messages in a row from the user.
      if (messages.get(last) instanceof UserMessage user) {
        List<Content> contents = new ArrayList<>(user.contents());
        if (contents.get(contents.size() - 1) instanceof TextContent text) {
          contents.set(contents.size() - 1, TextContent.from(text.text() + "\n\n" + advice));
        } else {
          contents.add(TextContent.from(advice));
        }
        messages.set(last, user.toBuilder().contents(contents).build());
      } else {
        messages.add(UserMessage.from(advice));
      }
      return ChatRequest.builder().messages(messages).parameters(request.parameters()).build();
    }
  }

  record Call(ToolExecutionRequest request, InvocationContext context) implements Input {
    @Override
    public String text() {
      return Objects.requireNonNullElse(request.arguments(), "{}");
    }
  }
}
