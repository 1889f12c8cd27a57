package dev.repairscope;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A tool that behaves as scripted, one entry an execution, and then returns "ok". */
final class FakeTool implements ToolExecutor {
  interface Body {
    String run(JsonNode arguments) throws Exception;
  }

  final ToolSpecification specification;
  final List<String> runs = new CopyOnWriteArrayList<>();
  private final Queue<Body> script = new ConcurrentLinkedQueue<>();
  private volatile Body afterwards = arguments -> "ok";
  private ReturnBehavior behavior = ReturnBehavior.TO_LLM;

  /** A parameter is {@code name} for a string or {@code name:type}; {@code name?} is optional. */
  FakeTool(String name, String... parameters) {
    JsonObjectSchema.Builder schema = JsonObjectSchema.builder();
    List<String> required = new ArrayList<>();
    for (String parameter : parameters) {
      String[] parts = (parameter + ":string").split(":", -1);
      String key = parts[0].replace("?", "");
      switch (parts[1]) {
        case "number" -> schema.addNumberProperty(key);
        case "boolean" -> schema.addBooleanProperty(key);
        case "list" ->
            schema.addProperty(
                key, JsonArraySchema.builder().items(new JsonStringSchema()).build());
        default -> schema.addStringProperty(key);
      }
      if (!parts[0].endsWith("?")) {
        required.add(key);
      }
    }
    specification =
        ToolSpecification.builder()
            .name(name)
            .parameters(schema.required(required).build())
            .build();
  }

  FakeTool fails(Exception error) {
    return does(throwing(error));
  }

  FakeTool returns(String result) {
    return does(arguments -> result);
  }

  FakeTool does(Body body) {
    script.add(body);
    return this;
  }

  FakeTool alwaysFails(Exception error) {
    return always(throwing(error));
  }

  FakeTool always(Body body) {
    afterwards = body;
    return this;
  }

  FakeTool immediate() {
    behavior = ReturnBehavior.IMMEDIATE;
    return this;
  }

  AiServiceTool asTool() {
    return AiServiceTool.builder()
        .toolSpecification(specification)
        .toolExecutor(this)
        .returnBehavior(behavior)
        .build();
  }

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    runs.add(request.arguments());
    try {
      return Objects.requireNonNullElse(script.poll(), afterwards)
          .run(ArgumentJson.parse(request.arguments()).orElse(null));
    } catch (Exception e) {
      throw new ToolExecutionException(e);
    }
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext context) {
    return CompletableFuture.completedFuture(executeWithContext(request, context));
  }

  private static Body throwing(Exception error) {
    return arguments -> {
      throw error;
    };
  }
}
