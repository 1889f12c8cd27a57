package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Masker;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a run's credentials from repair models. An agent's arguments came from a model, but a
 * workflow's input, constants and results have passed none. Beyond the policy's masks, a value that
 * stands under a name such as {@code apiKey} is hidden wherever it turns up again.
 */
final class Secrets {
  static final String MASK = "***";
  private static final int SHORTEST = 6;
  private static final int MOST = 1_000;

  /** A reference gives nothing away, and a model needs it to write the step again. */
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{[\\w.]{1,200}+}");

  private final Masker masker;
  private final HiddenWords hidden;
  private final Set<String> values = new LinkedHashSet<>();
  private final Map<String, Boolean> secretNames = new HashMap<>();
  private final Set<JsonNode> scanned = Collections.newSetFromMap(new IdentityHashMap<>());
  private Map<String, JsonNode> variables = Map.of();

  Secrets(Masker masker, HiddenWords hidden) {
    this.masker = masker;
    this.hidden = hidden;
  }

  /** The variables are read only when a text is masked, so a healthy run pays nothing. */
  void watch(Map<String, JsonNode> live) {
    variables = live;
  }

  String mask(String text) {
    String rest = hidden.mask(withoutValues(text));
    StringBuilder masked = new StringBuilder();
    int from = 0;
    for (Matcher reference = REFERENCE.matcher(rest); reference.find(); from = reference.end()) {
      masked.append(masker.mask(rest.substring(from, reference.start()))).append(reference.group());
    }
    return masked.append(masker.mask(rest.substring(from))).toString();
  }

  /** Leaves in all that the application itself would show a model. */
  String withoutHiddenWords(String text) {
    return hidden.mask(text);
  }

  /** An error, masked and cut to length. */
  String error(String text) {
    return masker.error(withoutValues(text));
  }

  /** Whether masking would hide any part of this value. */
  boolean areIn(JsonNode value) {
    String text = ArgumentJson.write(value);
    return !mask(text).equals(text);
  }

  private String withoutValues(String text) {
    variables.forEach(
        (name, value) -> {
          if (isSecret(name) || scanned.add(value)) {
            learn(value, isSecret(name));
          }
        });
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, MASK);
    }
    return masked;
  }

  private void learn(JsonNode value, boolean secret) {
    if (value.isObject()) {
      value.properties().forEach(it -> learn(it.getValue(), secret || isSecret(it.getKey())));
    } else if (value.isArray()) {
      value.forEach(item -> learn(item, secret));
    } else if (secret && value.asText().length() >= SHORTEST && values.size() < MOST) {
      // A prompt has it as it is, inside JSON, or inside JSON that is quoted.
      Stream.iterate(value.asText(), Secrets::escaped).limit(3).forEach(values::add);
    }
  }

  private boolean isSecret(String name) {
    return secretNames.computeIfAbsent(name, masker::isSecretName);
  }

  private static String escaped(String text) {
    String quoted = ArgumentJson.write(TextNode.valueOf(text));
    return quoted.substring(1, quoted.length() - 1);
  }
}
