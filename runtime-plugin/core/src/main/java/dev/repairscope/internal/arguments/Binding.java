package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Asks a method's binder about the arguments that do not fit its schema. One binding serves one
 * reading.
 *
 * <p>The schema that LangChain4j derives from a Java type omits inherited fields, aliases and other
 * spellings, so the binder has the last word. But the binder also ignores keys and cuts 2.5 down to
 * 2, and it may not do that here: {@link Losses} compares what was sent with what it made.
 */
final class Binding {
  private final Binder binder;
  private final Form parameters;
  private final boolean readOnly;
  private final Map<String, IdentityHashMap<JsonNode, Boolean>> verdicts = new HashMap<>();

  Binding(Binder binder, Form parameters, boolean readOnly) {
    this.binder = binder;
    this.parameters = parameters;
    this.readOnly = readOnly;
  }

  /** Whether the members of this form are the method's parameters. */
  boolean covers(Form form) {
    return parameters.equals(form);
  }

  /** Whether the method would get all that the argument says. */
  boolean takesInFull(String parameter, JsonNode value) {
    return !value.isNull()
        && verdicts
            .computeIfAbsent(parameter, unseen -> new IdentityHashMap<>())
            .computeIfAbsent(value, unseen -> losesNothing(parameter, value));
  }

  /** What the method would get, as JSON: missing if that cannot be written, null if not taken. */
  @Nullable JsonNode bind(String parameter, JsonNode value) {
    String bound =
        Scalars.isEndless(value) ? null : binder.bind(parameter, ArgumentJson.write(value));
    return bound == null
        ? null
        : Objects.requireNonNullElse(parse(bound), MissingNode.getInstance());
  }

  /** A normalized argument, in the spelling that brings it to the method. */
  JsonNode spell(String parameter, JsonNode sent, JsonNode mended) {
    if (sent.isTextual() && !takesInFull(parameter, mended)) {
      // The binder parses a parameter's text as JSON, so an Instant or a URI needs quotes within
      // it.
      JsonNode quoted = TextNode.valueOf(ArgumentJson.write(sent));
      return takesInFull(parameter, quoted) ? quoted : mended;
    }
    return WrittenDecimal.requote(mended);
  }

  /**
   * The arguments in the schema's own spelling, wherever the method would get the same from it. So
   * "7" runs as it was sent, and still counts as the same call as 7.
   */
  ObjectNode meaning(ObjectNode arguments) {
    ObjectNode meaning = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String parameter = argument.getKey();
      JsonNode sent = argument.getValue();
      JsonNode plain = normalized(parameter, sent);
      boolean alike =
          !plain.equals(sent) && bindsAlike(parameter, sent, WrittenDecimal.requote(plain));
      meaning.set(parameter, alike ? plain : sent);
    }
    return meaning;
  }

  private JsonNode normalized(String parameter, JsonNode value) {
    try {
      return new Normalizer(new Checker(null), new Changes(), null)
          .mend(value, shapeOf(parameter), ArgumentPath.ROOT.member(parameter));
    } catch (UnreadableArgumentsException onlyTheBinderReadsIt) {
      return value;
    }
  }

  private boolean bindsAlike(String parameter, JsonNode one, JsonNode other) {
    JsonNode first = bind(parameter, one);
    if (first == null || first.isMissingNode()) {
      return false;
    }
    // The binder is not asked about text for a String, which arrives as it is.
    JsonNode second = Objects.requireNonNullElse(bind(parameter, other), other);
    return ArgumentJson.same(first, second);
  }

  private ValueSchema shapeOf(String parameter) {
    return parameters.properties().getOrDefault(parameter, ValueSchema.ANY);
  }

  private boolean losesNothing(String parameter, JsonNode sent) {
    ValueSchema shape = shapeOf(parameter);
    // Of "12 apples" the binder would parse the 12 and ignore the rest.
    JsonNode value =
        sent.isTextual() && shape.allows(JsonType.OBJECT) ? parse(sent.asText()) : sent;
    if (value == null) {
      return false;
    }
    JsonNode bound = bind(parameter, sent);
    return bound != null
        && !new Losses(() -> bind(parameter, value), bound, readOnly).existIn(value, shape);
  }

  private static @Nullable JsonNode parse(String json) {
    try {
      return TreeParser.strict(json);
    } catch (UnreadableArgumentsException pastLimit) {
      return null;
    }
  }
}
