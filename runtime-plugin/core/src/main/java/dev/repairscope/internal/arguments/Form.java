package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One alternative of a schema, with references and {@code allOf} merged in.
 *
 * @param choices the values of {@code enum} or {@code const}; null when there is no such list
 * @param others the shape of undeclared members; null when the object is closed
 */
record Form(
    Set<JsonType> types,
    @Nullable Choices choices,
    Map<String, ValueSchema> properties,
    List<String> required,
    @Nullable ValueSchema others,
    ValueSchema items,
    Range values,
    Range length,
    Range size,
    String description) {

  boolean allows(JsonType type) {
    return types.contains(type);
  }

  boolean isOnlyNull() {
    return types.size() == 1 && allows(JsonType.NULL);
  }

  /** The shape of a member, or null if it may not be there. */
  @Nullable ValueSchema member(String key) {
    ValueSchema declared = properties.get(key);
    return declared != null ? declared : others;
  }

  /** Whether the key is a declared name, in whatever style. */
  boolean declares(String key) {
    return properties.keySet().stream().anyMatch(name -> NameFolding.same(name, key));
  }

  /** Whether a value of this type is wanted as it is, so that a misfit can only break a bound. */
  boolean takesType(JsonNode value) {
    return choices == null && allows(JsonType.of(value));
  }

  /** The constant that a member must hold, as the tag of a polymorphic type does, if any. */
  @Nullable JsonNode tag(String key) {
    Form form = properties.getOrDefault(key, ValueSchema.ANY).soleForm();
    Choices tags = form == null ? null : form.choices();
    return tags != null && tags.values().size() == 1 ? tags.values().get(0) : null;
  }

  /** Whether an object carries the tag of another alternative, in whatever spelling. */
  boolean isRuledOutBy(JsonNode object) {
    for (String key : properties.keySet()) {
      JsonNode sent = object.path(key);
      JsonNode tag = sent.isTextual() ? tag(key) : null;
      if (tag != null && !NameFolding.same(tag.asText(), sent.asText())) {
        return true;
      }
    }
    return false;
  }
}
