package dev.repairscope.cli.suggest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.cli.log.Leaves;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.failure.Masker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * A recovery's calls, with each value that came from the failed call or its error replaced by a
 * reference to it. Recoveries that differ only in such values give equal remedies.
 *
 * @param groups the names of the parts of the error that the calls refer to
 * @param hasFixedValues whether any argument is a constant
 */
record Remedy(List<RemedyStep> calls, Set<String> groups, boolean hasFixedValues) {
  private static final Masker MASKER = new Masker(List.of());
  private static final Pattern REFERENCE = Pattern.compile(":\"\\$\\{[\\w.-]++}\"");
  private static final Pattern PATH = Pattern.compile("[\\w-]++(?:\\.[\\w-]++)*+");
  private static final Pattern FILE_NAME = Pattern.compile("[/\\\\][^/\\\\]++$");
  private static final JsonMapper PLAIN =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();
  private static final int LONGEST_ARGUMENTS = 1_000;

  /** The arguments are JSON, equal if they mean the same. */
  record RemedyStep(String tool, String arguments) {}

  /**
   * Empty unless each call succeeded and can be written down, which a secret or a value of one user
   * cannot.
   */
  static Optional<Remedy> of(
      RecordedCall failed, List<String> errorValues, List<RecordedCall> recovery, Toolbox tools) {
    Sources sources = new Sources(Leaves.of(failed.node().input()), errorValues);
    List<RemedyStep> calls = new ArrayList<>();
    for (RecordedCall call : recovery) {
      sources.definition = tools.find(call.tool()).map(Tool::definition).orElse("");
      String given = call.node().input().isBlank() ? "{}" : call.node().input();
      Optional<String> arguments =
          ArgumentJson.parse(given)
              .map(tree -> ArgumentJson.canonical(sources.refer("", tree)))
              .flatMap(Remedy::withoutExponents)
              .filter(text -> text.length() <= LONGEST_ARGUMENTS && !holdsSecret(text));
      if (call.wentWrong()
          || sources.sawUsersValue
          || arguments.isEmpty()
          || !Suggester.isToolName(call.tool())) {
        return Optional.empty();
      }
      calls.add(new RemedyStep(call.tool(), arguments.get()));
    }
    return Optional.of(new Remedy(calls, sources.groupsUsed, sources.sawFixedValue));
  }

  static String groupName(int gap) {
    return "value" + (gap + 1);
  }

  /** The group for the folder of a path that fills the gap. */
  static String folderName(int gap) {
    return "folder" + (gap + 1);
  }

  private static Optional<String> withoutExponents(String json) {
    try {
      return Optional.of(PLAIN.writeValueAsString(PLAIN.readTree(json)));
    } catch (JsonProcessingException tooManyDigits) {
      return Optional.empty();
    }
  }

  private static boolean holdsSecret(String arguments) {
    return MASKER.mask(REFERENCE.matcher(arguments).replaceAll("")).contains("***");
  }

  private static final class Sources {
    final Set<String> groupsUsed = new TreeSet<>();
    boolean sawFixedValue;
    boolean sawUsersValue;

    /** That of the tool whose arguments are being read. */
    String definition = "";

    private final Map<String, JsonNode> arguments;
    private final List<String> errorValues;

    Sources(Map<String, JsonNode> arguments, List<String> errorValues) {
      this.arguments = arguments;
      this.errorValues = errorValues;
    }

    JsonNode refer(String key, JsonNode value) {
      if (value instanceof ObjectNode object) {
        object.properties().forEach(f -> f.setValue(refer(f.getKey(), f.getValue())));
      } else if (value instanceof ArrayNode array) {
        for (int i = 0; i < array.size(); i++) {
          array.set(i, refer(key, array.get(i)));
        }
      } else {
        Optional<String> reference = reference(key, value);
        sawFixedValue |= reference.isEmpty();
        sawUsersValue |= reference.isEmpty() && !isEveryonesValue(value);
        if (reference.isPresent() || value.isTextual()) {
          return TextNode.valueOf(
              reference.map(name -> "${" + name + "}").orElse(value.asText().replace("${", "$${")));
        }
      }
      return value;
    }

    /** However often a value recurs, one user may have caused it all. These tell nothing of any. */
    private boolean isEveryonesValue(JsonNode value) {
      if (value.isBoolean()
          || value.isNull()
          || value.asText().isEmpty()
          || (value.isNumber() && Math.abs(value.asDouble()) <= 1)) {
        return true;
      }
      return Pattern.compile("(?<![\\w.-])" + Pattern.quote(value.asText()) + "(?![\\w-])")
          .matcher(definition)
          .find();
    }

    /** A boolean or a one-digit number equals others by chance, so it needs the same key too. */
    private Optional<String> reference(String key, JsonNode value) {
      String canonical = ArgumentJson.canonical(value);
      boolean telling = (value.isTextual() || value.isNumber()) && value.asText().length() > 1;
      if (value.isNumber() && value.canConvertToExactIntegral()) {
        telling = Math.abs(value.asDouble()) > 9;
      }
      if (value.asText().contains("***")) {
        return Optional.empty();
      }
      List<String> paths =
          arguments.entrySet().stream()
              .filter(leaf -> PATH.matcher(leaf.getKey()).matches())
              .filter(leaf -> ArgumentJson.canonical(leaf.getValue()).equals(canonical))
              .map(Map.Entry::getKey)
              .toList();
      if (paths.contains(key) || (telling && !paths.isEmpty())) {
        return Optional.of("args." + (paths.contains(key) ? key : paths.get(0)));
      }
      int gap = errorValues.indexOf(value.asText());
      int path =
          errorValues.stream()
              .map(text -> FILE_NAME.matcher(text).replaceFirst(""))
              .toList()
              .indexOf(value.asText());
      if (gap < 0 && (path < 0 || !telling)) {
        return Optional.empty();
      }
      String group = gap < 0 ? folderName(path) : groupName(gap);
      groupsUsed.add(group);
      return Optional.of("match." + group);
    }
  }
}
