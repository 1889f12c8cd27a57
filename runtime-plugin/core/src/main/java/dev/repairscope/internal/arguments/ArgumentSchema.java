package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A tool's parameter schema, compiled once. Immutable and thread-safe. */
public final class ArgumentSchema {
  private final ValueSchema shape;
  private final @Nullable String toolName;
  private final Set<String> parameterNames;

  private ArgumentSchema(JsonNode jsonSchema, @Nullable String toolName) {
    this.shape = SchemaCompiler.compile(jsonSchema);
    this.toolName = toolName;
    Set<String> names = new LinkedHashSet<>();
    shape.forms().forEach(form -> names.addAll(form.properties().keySet()));
    this.parameterNames = Collections.unmodifiableSet(names);
  }

  /**
   * Compiles a tool's {@code parameters}. What is not understood lets every value pass, and so does
   * a missing node: a hand-written executor may read arguments that it never declared.
   *
   * <p>Prefer {@link #of(JsonNode, String)} where the tool's name is known.
   */
  public static ArgumentSchema of(JsonNode jsonSchema) {
    return new ArgumentSchema(jsonSchema, null);
  }

  /**
   * Like {@link #of(JsonNode)}, and can also unwrap {@code {"name": ..., "arguments": ...}}, which
   * is safe only when the name is known to be this tool's.
   */
  public static ArgumentSchema of(JsonNode jsonSchema, String toolName) {
    return new ArgumentSchema(jsonSchema, toolName);
  }

  ValueSchema shape() {
    return shape;
  }

  /** The declared top-level names, in the schema's order. */
  public Set<String> parameterNames() {
    return parameterNames;
  }

  /**
   * Reads the arguments of one call. Never throws.
   *
   * @param normalize whether arguments that do not fit may be rewritten
   * @param check whether an object that does not fit is a fault; if not, it passes
   */
  public Reading read(@Nullable String raw, boolean normalize, boolean check) {
    String text = raw == null ? "" : raw;
    try {
      Checker checker = new Checker();
      JsonNode strict = text.isEmpty() ? null : TreeParser.strict(text);
      if (strict instanceof ObjectNode object && checker.fits(object, shape)) {
        return new Reading.Valid(text, object);
      }
      return readMisfit(text, strict, checker, normalize, check);
    } catch (UnreadableArgumentsException refusal) {
      String reason = String.valueOf(refusal.getMessage());
      return refusal.mendable()
          ? new Reading.Faulty(text, null, List.of(new Fault(JsonPointer.empty(), reason)))
          : new Reading.Unusable(text, reason);
    }
  }

  private Reading readMisfit(
      String text, @Nullable JsonNode strict, Checker checker, boolean normalize, boolean check) {
    // This runs even when it may not rewrite, because it is what finds a cut-off inner value.
    Changes changes = new Changes();
    JsonNode sent =
        strict instanceof ObjectNode
            ? strict
            : LooseJson.arguments(CallSyntax.strip(text, toolName, changes), changes);
    ObjectNode mended = new Normalizer(checker, changes, toolName).arguments(sent, shape);

    String result;
    ObjectNode tree;
    boolean rewritten = normalize && !changes.isEmpty();
    if (rewritten) {
      result = ArgumentJson.write(mended);
      // Parsed again so that the limits also hold for what was unpacked from strings.
      tree = (ObjectNode) Objects.requireNonNull(TreeParser.strict(result));
    } else if (strict instanceof ObjectNode object) {
      result = text;
      tree = object;
    } else if (text.isBlank()) {
      result = text;
      tree = JsonNodeFactory.instance.objectNode();
    } else {
      throw UnreadableArgumentsException.notAnObject();
    }

    List<Fault> faults = check ? FaultFinder.find(tree, shape, checker) : List.of();
    if (!faults.isEmpty()) {
      return new Reading.Faulty(result.isBlank() ? "{}" : result, tree, faults);
    }
    return rewritten
        ? new Reading.Normalized(result, tree, changes.phrases())
        : new Reading.Valid(result, tree);
  }
}
