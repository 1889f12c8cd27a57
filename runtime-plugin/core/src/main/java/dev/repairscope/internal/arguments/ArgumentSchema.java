package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A tool's parameter schema, compiled once. Immutable and thread-safe. */
public final class ArgumentSchema {
  private final ValueSchema shape;
  private final @Nullable String toolName;
  private final @Nullable Binder binder;
  private final Set<String> parameterNames;

  private ArgumentSchema(JsonNode jsonSchema, @Nullable String toolName, @Nullable Binder binder) {
    this.shape = SchemaCompiler.compile(jsonSchema);
    this.toolName = toolName;
    this.binder = binder;
    Set<String> names = new LinkedHashSet<>();
    shape.forms().forEach(form -> names.addAll(form.properties().keySet()));
    this.parameterNames = Collections.unmodifiableSet(names);
  }

  /**
   * Compiles a tool's {@code parameters}. What is not understood lets every value pass, and so does
   * a missing node: a hand-written executor may read arguments that it never declared.
   */
  public static ArgumentSchema of(JsonNode jsonSchema) {
    return new ArgumentSchema(jsonSchema, null, null);
  }

  /**
   * Like {@link #of(JsonNode)}, and can also unwrap {@code {"name": ..., "arguments": ...}}, which
   * is safe only when the name is known to be this tool's.
   *
   * @param binder given for a method, where an argument also fits if the binder takes it in full
   */
  public static ArgumentSchema of(JsonNode jsonSchema, String toolName, @Nullable Binder binder) {
    return new ArgumentSchema(jsonSchema, toolName, binder);
  }

  ValueSchema shape() {
    return shape;
  }

  @Nullable Binder binder() {
    return binder;
  }

  /** The declared top-level names, in the schema's order. */
  public Set<String> parameterNames() {
    return parameterNames;
  }

  /** Whether the tool receives this parameter as a set. */
  public boolean isSet(String parameter) {
    return binder != null && binder.isSet(parameter);
  }

  /** What a method gets for the parameters that are left out. */
  public Map<String, JsonNode> defaults() {
    return binder == null ? Map.of() : binder.defaults();
  }

  /** Reads the arguments of one call. Never throws. */
  public Reading read(@Nullable String raw, ReadOptions options) {
    String text = raw == null ? "" : raw;
    try {
      JsonNode strict = text.isEmpty() ? null : TreeParser.strict(text);
      if (strict instanceof ObjectNode object
          && new Checker(null).fits(object, shape)
          && quotedCharacters(object).isEmpty()) {
        return new Reading.Valid(text, object);
      }
      return readMisfit(text, strict instanceof ObjectNode object ? object : null, options);
    } catch (UnreadableArgumentsException refusal) {
      String reason = String.valueOf(refusal.getMessage());
      return refusal.mendable()
          ? new Reading.Faulty(text, null, List.of(new Fault(JsonPointer.empty(), reason)))
          : new Reading.Unusable(text, reason);
    }
  }

  private Reading readMisfit(String text, @Nullable ObjectNode strict, ReadOptions options) {
    Form parameters = shape.soleForm();
    Checker checker =
        new Checker(
            binder == null || parameters == null
                ? null
                : new Binding(binder, parameters, options.readOnly()));
    Changes changes = new Changes();
    ObjectNode mended;
    try {
      // This runs even when it may not rewrite, because it is what finds a cut-off inner value.
      mended = normalize(text, strict, options, checker, changes);
    } catch (UnreadableArgumentsException refusal) {
      if (strict == null || options.check()) {
        throw refusal;
      }
      return new Reading.Valid(text, strict);
    }
    if (options.normalize() && !changes.isEmpty()) {
      String result = ArgumentJson.write(mended);
      // Parsed again so that the limits also hold for what was unpacked from strings.
      ObjectNode tree = (ObjectNode) Objects.requireNonNull(TreeParser.strict(result));
      List<Fault> faults = faults(tree, options, checker);
      return faults.isEmpty()
          ? new Reading.Normalized(result, meaning(tree, checker), changes.phrases())
          : new Reading.Faulty(result, tree, faults);
    }
    if (strict == null && !text.isBlank()) {
      throw UnreadableArgumentsException.notAnObject();
    }
    ObjectNode tree = strict == null ? JsonNodeFactory.instance.objectNode() : strict;
    // Where nothing may be rewritten, a read gets its stray keys as it would without us.
    ObjectNode checked = options.readOnly() ? StrayKeys.drop(tree, shape, checker, changes) : tree;
    List<Fault> faults = faults(checked, options, checker);
    return faults.isEmpty()
        ? new Reading.Valid(text, meaning(tree, checker))
        : new Reading.Faulty(strict == null ? "{}" : text, tree, faults);
  }

  private ObjectNode normalize(
      String text,
      @Nullable ObjectNode strict,
      ReadOptions options,
      Checker checker,
      Changes changes) {
    JsonNode sent =
        strict != null
            ? strict
            : LooseJson.arguments(
                CallSyntax.strip(text, toolName, changes), options.readOnly(), changes);
    ObjectNode mended = new Normalizer(checker, changes, toolName).arguments(sent, shape);
    Map<String, JsonNode> quoted = quotedCharacters(mended);
    if (!quoted.isEmpty()) {
      quoted.keySet().forEach(name -> changes.add(ArgumentPath.ROOT.member(name), "put in quotes"));
      mended = mended.deepCopy().setAll(quoted);
    }
    if (!options.check()) {
      return mended;
    }
    Form parameters = shape.soleForm();
    ObjectNode meant =
        parameters == null
            ? mended
            : StrayKeys.dropEmpty(mended, parameters, binder != null, changes);
    return options.readOnly() ? StrayKeys.drop(meant, shape, checker, changes) : meant;
  }

  /**
   * The characters that reach the method only in quotes. The binder refuses "x", and reads "7" as a
   * code.
   */
  private Map<String, JsonNode> quotedCharacters(ObjectNode arguments) {
    if (binder == null || binder.characters().isEmpty()) {
      return Map.of();
    }
    Map<String, JsonNode> quoted = new LinkedHashMap<>();
    for (String name : binder.characters()) {
      JsonNode sent = arguments.path(name);
      if (sent.isTextual() && sent.asText().length() == 1) {
        String json = ArgumentJson.write(sent);
        if (!json.equals(binder.bind(name, json))) {
          quoted.put(name, TextNode.valueOf(json));
        }
      }
    }
    return quoted;
  }

  private List<Fault> faults(ObjectNode arguments, ReadOptions options, Checker checker) {
    return options.check() ? FaultFinder.find(arguments, shape, checker) : List.of();
  }

  private static ObjectNode meaning(ObjectNode arguments, Checker checker) {
    Binding binding = checker.binding();
    return binding == null ? arguments : binding.meaning(arguments);
  }
}
