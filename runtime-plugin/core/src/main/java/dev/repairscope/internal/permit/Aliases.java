package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A tool may know a field by a name that its schema does not show, as with {@code @JsonAlias}. So
 * on the way to a frozen argument or a resource, any undeclared key could stand for it.
 */
final class Aliases {
  private static final int MAX_REFERENCES = 8;

  private final JsonNode parameters;
  private final Set<String> found = new HashSet<>();

  private Aliases(JsonNode parameters) {
    this.parameters = parameters;
  }

  /** Refuses a model's call in which such keys are not as the agent sent them. */
  static void requireKept(Call original, Call call) {
    boolean sameTool = call.tool().name().equals(original.tool().name());
    List<String> paths = new ArrayList<>(call.tool().policy().frozen());
    paths.addAll(original.tool().policy().frozen());
    if (!call.tool().reads() && original.reading().tree() != null) {
      paths.addAll(Objects.requireNonNullElse(call.tool().policy().scope().resource(), List.of()));
    }
    for (String path : paths) {
      Set<String> sent = sameTool ? onTheWayTo(path, original) : Set.of();
      Set<String> now = onTheWayTo(path, call);
      // In a call that does not fit, an undeclared key may be the fault that has to go.
      if (!sent.containsAll(now) || (original.fits() && !now.containsAll(sent))) {
        throw Refusal.forbidden(
            "a key that the schema does not declare could stand for "
                + path
                + ", so it may not be added or changed");
      }
    }
  }

  private static Set<String> onTheWayTo(String path, Call call) {
    Aliases search = new Aliases(DottedPaths.parametersOf(call.tool().definition()));
    search.visit(path, "", call.arguments(), search.formsOf(search.parameters, 0).toList());
    return search.found;
  }

  private void visit(String path, String place, JsonNode value, List<JsonNode> forms) {
    if (path.isEmpty()) {
      return;
    }
    for (int index = 0; value.isArray() && index < value.size(); index++) {
      visit(
          DottedPaths.step(path, String.valueOf(index)).orElse(path),
          place + "/" + index,
          value.get(index),
          inner(forms, form -> form.path("items")));
    }
    if (forms.stream().allMatch(form -> form.path("properties").isEmpty() && !form.has("items"))) {
      return;
    }
    if (value.isTextual() && value.asText().contains("{")) {
      // A method takes an object that is written as a text, too.
      found.add(place + "=" + value);
    }
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String here = place + "/" + member.getKey();
      List<JsonNode> declared = inner(forms, form -> form.path("properties").path(member.getKey()));
      if (declared.isEmpty()) {
        found.add(here + "=" + ArgumentJson.canonical(member.getValue()));
      } else {
        DottedPaths.step(path, member.getKey())
            .ifPresent(rest -> visit(rest, here, member.getValue(), declared));
      }
    }
  }

  private List<JsonNode> inner(List<JsonNode> forms, UnaryOperator<JsonNode> part) {
    return forms.stream().map(part).flatMap(schema -> formsOf(schema, 0)).toList();
  }

  private Stream<JsonNode> formsOf(JsonNode schema, int references) {
    String reference = schema.path("$ref").asText();
    if (reference.startsWith("#/") && references < MAX_REFERENCES) {
      return formsOf(parameters.at(reference.substring(1)), references + 1);
    }
    return schema.has("anyOf")
        ? StreamSupport.stream(schema.get("anyOf").spliterator(), false)
            .flatMap(form -> formsOf(form, references))
        : Stream.of(schema).filter(form -> !form.isMissingNode());
  }
}
