package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a conversation's tool schemas: in it, or in {@code tools/NAME.json} beside its file. */
final class ToolSets {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,99}");
  private static final int LARGEST_FILE = 8 << 20;
  private static final int MOST_KEPT = 256;

  private final Path log;
  private final Problems problems;
  private final Map<String, Optional<List<JsonNode>>> loaded = new HashMap<>();

  ToolSets(Path log, Problems problems) {
    this.log = log;
    this.problems = problems;
  }

  /** Empty unless all are known, since a tool that is not in the list counts as made up. */
  List<JsonNode> of(JsonNode conversation, JsonNode request) {
    List<JsonNode> tools = functions(request.path(request.has("tools") ? "tools" : "functions"));
    for (JsonNode name : conversation.path("tool_sets")) {
      if (loaded.size() > MOST_KEPT) {
        loaded.clear();
      }
      Optional<List<JsonNode>> set = loaded.computeIfAbsent(name.asText(), this::load);
      if (set.isEmpty()) {
        return List.of();
      }
      tools.addAll(set.get());
    }
    return tools;
  }

  private Optional<List<JsonNode>> load(String name) {
    try {
      if (!NAME.matcher(name).matches()) {
        throw new IOException("that is not a plain file name");
      }
      Path file = log.resolveSibling("tools").resolve(name + ".json");
      return Optional.of(functions(Records.JSON.readTree(TextFiles.read(file, LARGEST_FILE))));
    } catch (IOException e) {
      problems.report(
          "the tool set %s is not read from the folder tools (%s), so its calls go unchecked"
              .formatted(Texts.quote(name, 100), Problems.describe(e)));
      return Optional.empty();
    }
  }

  static long length(List<JsonNode> tools) {
    return tools.stream().mapToLong(tool -> tool.toString().length()).sum();
  }

  /** Each with its {@code name} and {@code parameters}, whichever provider it was written for. */
  static List<JsonNode> functions(JsonNode list) {
    List<JsonNode> functions = new ArrayList<>();
    for (JsonNode tool : Fields.unquoted(list)) {
      JsonNode function = tool.has("function") ? tool.get("function") : tool;
      if (function instanceof ObjectNode object && function.path("name").isTextual()) {
        if (object.has("input_schema")) {
          object.set("parameters", object.remove("input_schema"));
        }
        functions.add(function);
      }
    }
    return functions;
  }
}
