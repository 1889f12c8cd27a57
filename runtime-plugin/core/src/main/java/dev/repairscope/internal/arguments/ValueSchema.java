package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled schema: the forms that a value may take. It fits if it fits any one of them. */
final class ValueSchema {
  /** Lets every value pass. */
  static final ValueSchema ANY = new ValueSchema();

  // Set once by the compiler, after construction because schemas may be recursive.
  private List<Form> forms = List.of();

  void define(List<Form> alternatives) {
    forms = List.copyOf(alternatives);
  }

  /** Empty when anything goes. */
  List<Form> forms() {
    return forms;
  }

  boolean allows(JsonType type) {
    return forms.isEmpty() || forms.stream().anyMatch(form -> form.allows(type));
  }

  /** The only form apart from null, or null if there are several or none. */
  @Nullable Form soleForm() {
    List<Form> real = forms.stream().filter(form -> !form.isOnlyNull()).toList();
    return real.size() == 1 ? real.get(0) : null;
  }

  /** The one form that a value which does not fit was evidently meant to have, if there is one. */
  @Nullable Form intendedFor(JsonNode value) {
    Form sole = soleForm();
    if (sole != null) {
      return sole;
    }
    JsonType type = JsonType.of(value);
    List<Form> candidates =
        forms.stream().filter(form -> form.allows(type) && !form.isRuledOutBy(value)).toList();
    return candidates.size() == 1 ? candidates.get(0) : null;
  }
}
