package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.workflow.internal.expression.Values;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** The type of an input, or of what an {@code ask} step wants. */
public enum ValueType {
  STRING(JsonNode::isTextual),
  NUMBER(JsonNode::isNumber),
  INTEGER(JsonNode::canConvertToExactIntegral),
  BOOLEAN(JsonNode::isBoolean),
  LIST(JsonNode::isArray),
  OBJECT(JsonNode::isObject);

  @SuppressWarnings("ImmutableEnumChecker") // Each is a stateless method reference.
  private final Predicate<JsonNode> fits;

  ValueType(Predicate<JsonNode> fits) {
    this.fits = fits;
  }

  boolean fits(JsonNode value) {
    return fits.test(value);
  }

  /** The value of this type that a model's reply is, if it is one. */
  public Optional<JsonNode> read(String reply) {
    Optional<JsonNode> json = Values.parse(Documents.unfenced(reply)).filter(fits);
    return this == STRING ? json.or(() -> Optional.of(TextNode.valueOf(reply.strip()))) : json;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
