package dev.repairscope.benchmarks.models;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Answers a request that has been made before, exactly, as it was answered then. Arms that have not
 * parted yet so get the same replies for the price of one, and a run that was killed is replayed up
 * to where it stopped. A saved reply keeps the usage that it first had.
 */
final class ReplyCache implements ChatModel {
  private static final int VERSION = 1;
  private static final ObjectMapper JSON = SavedFiles.json();

  private final ChatModel model;
  private final String identity;
  private final @Nullable Path folder;
  private final Map<String, Slot> slots = new ConcurrentHashMap<>();

  /** The message is null if the prompt was too long. */
  record Saved(
      int version, @Nullable String message, @Nullable FinishReason finish, @Nullable Spend spend) {
    ChatResponse response() {
      if (message == null) {
        throw new PromptTooLongException();
      }
      return ChatResponse.builder()
          .aiMessage((AiMessage) ChatMessageDeserializer.messageFromJson(message))
          .finishReason(finish)
          .tokenUsage(spend == null ? null : new Bill(spend))
          .build();
    }
  }

  /** Without a folder, replies are kept only until the program ends. */
  ReplyCache(ChatModel model, String identity, @Nullable Path folder) {
    this.model = model;
    this.identity = identity;
    this.folder = folder;
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    return slots.computeIfAbsent(key(request), Slot::new).reply(request).response();
  }

  /** One request's reply. A second thread with the same request waits for the first. */
  private final class Slot {
    private final @Nullable Path file;
    private @Nullable Saved saved;

    Slot(String key) {
      file = folder == null ? null : folder.resolve(key.substring(0, 2)).resolve(key + ".json");
    }

    synchronized Saved reply(ChatRequest request) {
      if (saved == null && file != null) {
        saved = read(file);
      }
      if (saved == null) {
        saved = ask(request);
        if (file != null) {
          SavedFiles.write(file, saved);
        }
      }
      return saved;
    }
  }

  private Saved ask(ChatRequest request) {
    try {
      ChatResponse response = model.chat(request);
      return new Saved(
          VERSION,
          ChatMessageSerializer.messageToJson(response.aiMessage()),
          response.finishReason(),
          response.tokenUsage() instanceof Bill bill ? bill.spend() : null);
    } catch (PromptTooLongException e) {
      return new Saved(VERSION, null, null, null);
    }
  }

  /** A file that a power cut left damaged counts as absent, and is written again. */
  private static @Nullable Saved read(Path file) {
    try {
      JsonNode json = JSON.readTree(Files.readAllBytes(file));
      if (json.path("version").asInt() > VERSION) {
        throw new BadInputException(
            file + ": was saved by a later release. Use that release, or another --save folder.");
      }
      return json.has("message") ? JSON.treeToValue(json, Saved.class) : null;
    } catch (NoSuchFileException | JsonProcessingException e) {
      return null;
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e + ")", e);
    }
  }

  private String key(ChatRequest request) {
    List<String> parts = new ArrayList<>();
    parts.add(identity);
    parts.add(String.valueOf(request.responseFormat()));
    ServedModel.inFixedOrder(request).toolSpecifications().forEach(it -> parts.add(it.toJson()));
    request.messages().forEach(message -> parts.add(canonical(message)));
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(JSON.writeValueAsBytes(parts)));
    } catch (NoSuchAlgorithmException | JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A result's attributes are notes for the application, which no provider is sent. */
  private static String canonical(ChatMessage message) {
    ObjectNode json =
        ArgumentJson.parse(ChatMessageSerializer.messageToJson(message)).orElseThrow();
    if (message instanceof ToolExecutionResultMessage) {
      json.remove("attributes");
      if (!json.path("isError").asBoolean()) {
        json.remove("isError");
      }
    }
    return ArgumentJson.canonical(json);
  }
}
