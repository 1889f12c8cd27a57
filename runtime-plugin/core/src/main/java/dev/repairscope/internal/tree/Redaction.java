package dev.repairscope.internal.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Masker;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;

/**
 * Decides what of one run's text may be stored or exported. The masks of every scope that takes
 * part in the run apply to all of it. Thread-safe.
 */
public final class Redaction {
  /** Stands for a name that may not be shown, as in OpenTelemetry's conventions. */
  public static final String OTHER = "_OTHER";

  static final String MASK = "***";

  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  private static final int MOST_KEYS = 1_000;
  private static final int LONGEST_NAME = 200;
  private static final int SHORT_ARGUMENTS = 10_000;

  /** What is left of a name when a whole call was written in its place has runs of underscores. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("\\p{Alnum}++(?:[-_. ]\\p{Alnum}++){0,7}+");

  private final Set<Masker> maskers = new CopyOnWriteArraySet<>();
  private final KnownSecrets secrets = new KnownSecrets();
  private final Map<String, Boolean> secretKeys = new ConcurrentHashMap<>();
  private final Set<String> offered = ConcurrentHashMap.newKeySet();

  public void add(Masker masker) {
    if (maskers.add(masker)) {
      secretKeys.clear();
    }
  }

  /** Notes names that come from the application. Any other tool's name is a model's text. */
  public void offer(Set<String> tools) {
    if (!offered.containsAll(tools)) {
      offered.addAll(tools);
    }
  }

  SortedSet<String> offered() {
    return new TreeSet<>(offered);
  }

  /** The name, if such a tool was offered. */
  public String offeredName(String tool) {
    return offered.contains(tool) ? tool : OTHER;
  }

  /** As {@link #offeredName}, but a name that a model made up is shown if it is only a name. */
  String plainName(String tool) {
    return offered.contains(tool)
            || (tool.length() <= LONGEST_NAME
                && PLAIN_NAME.matcher(tool).matches()
                && mask(tool).equals(tool)
                && !hides(tool.replace('_', '=')))
        ? tool
        : OTHER;
  }

  /** Whether what stands under this key is a secret. */
  public boolean isSecretKey(String key) {
    Boolean secret = secretKeys.get(key);
    if (secret == null) {
      secret = maskers.stream().anyMatch(masker -> masker.isSecretName(key));
      if (secretKeys.size() < MOST_KEYS && key.length() <= LONGEST_NAME) {
        secretKeys.put(key, secret);
      }
    }
    return secret;
  }

  /**
   * Remembers the secrets among a call's arguments, so that they are hidden wherever they recur.
   */
  public void learnFromArguments(String json) {
    // A policy's pattern may need both the key and a value of some form, which is slower to find.
    learn(json, json.length() <= SHORT_ARGUMENTS && hides(json));
  }

  /**
   * Hides the secrets of these arguments, and all that were learned before, where a text repeats
   * them.
   */
  public String withoutSecretsOf(String arguments, String text) {
    learnFromArguments(arguments);
    return secrets.hide(text);
  }

  public void learnFromResult(String text) {
    if (text.startsWith("{") || text.startsWith("[")) {
      learn(text, false);
    }
  }

  /** Masks text so that a JSON object stays one, which a diff or a replay of it needs. */
  public String mask(String text) {
    String masked = secrets.hide(applyMasks(text));
    if (masked.equals(text) || ArgumentJson.isObject(masked)) {
      return masked;
    }
    // The second pass is for a pattern that spans several values.
    return ArgumentJson.parse(text)
        .map(tree -> applyMasks(maskValues("", tree).toString()))
        .orElse(masked);
  }

  private void learn(String json, boolean tryEachValue) {
    try (JsonParser parser = LENIENT.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.VALUE_STRING && !token.isNumeric()) {
          continue;
        }
        String key = parser.currentName();
        String written = token.isNumeric() ? parser.getText() : '"' + parser.getText() + '"';
        if (isUnderSecretKey(parser.getParsingContext())
            || (tryEachValue && key != null && hidesUnder(key, written))) {
          secrets.add(parser.getText());
        }
      }
    } catch (IOException notJsonFromHere) {
      // What came before is learned, and the masks still find what has a label.
    }
  }

  private boolean isUnderSecretKey(JsonStreamContext place) {
    for (JsonStreamContext at = place; at != null; at = at.getParent()) {
      if (at.hasCurrentName() && isSecretKey(at.getCurrentName())) {
        return true;
      }
    }
    return false;
  }

  private JsonNode maskValues(String key, JsonNode value) {
    if (value.isContainerNode() && isSecretKey(key)) {
      return TextNode.valueOf(MASK);
    }
    if (value instanceof ObjectNode object) {
      object.properties().forEach(f -> f.setValue(maskValues(f.getKey(), f.getValue())));
    } else if (value instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, maskValues(key, array.get(i)));
      }
    } else if (hidesUnder(key, value.toString())) {
      return TextNode.valueOf(MASK);
    } else {
      String masked = secrets.hide(applyMasks(value.asText()));
      return masked.equals(value.asText()) ? value : TextNode.valueOf(masked);
    }
    return value;
  }

  /** Whether this JSON value is masked because of its key. */
  private boolean hidesUnder(String key, String value) {
    String label = '"' + key + "\":";
    // The value and the key may each be masked by themselves, which says nothing about the pair.
    String apart = applyMasks(label) + applyMasks(value);
    return !applyMasks(label + value).equals(apart)
        || !applyMasks(label + " " + value).replace(" ", "").equals(apart.replace(" ", ""));
  }

  private boolean hides(String text) {
    return !applyMasks(text).equals(text);
  }

  private String applyMasks(String text) {
    String masked = text;
    for (Masker masker : maskers) {
      masked = masker.mask(masked);
    }
    return masked;
  }
}
