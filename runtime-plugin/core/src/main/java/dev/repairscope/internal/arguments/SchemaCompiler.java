package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compiles JSON Schema into {@link ValueSchema}s.
 *
 * <p>Each schema is brought into disjunctive normal form: {@code $ref} and {@code allOf} add parts
 * to an alternative, and {@code anyOf} and {@code oneOf} multiply the alternatives. Merging the
 * parts first is what lets an object be closed over the properties of all of them. Whatever is not
 * understood, or would grow past the bounds below, lets every value pass.
 */
final class SchemaCompiler {
  private static final int MOST_ALTERNATIVES = 256;
  private static final int MOST_EXPANSIONS = 100_000;

  /** Stands for a part that could not be followed, and so might declare any member. */
  private static final JsonNode UNKNOWN =
      JsonNodeFactory.instance.objectNode().put("additionalProperties", true);

  private final JsonNode root;
  private final IdentityHashMap<JsonNode, Integer> ids = new IdentityHashMap<>();
  private final Map<Set<Integer>, ValueSchema> shapes = new HashMap<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private int expansions;

  private SchemaCompiler(JsonNode root) {
    this.root = root;
  }

  static ValueSchema compile(JsonNode schema) {
    SchemaCompiler compiler = new SchemaCompiler(schema);
    ValueSchema shape = compiler.shapeOf(List.of(schema));
    while (!compiler.pending.isEmpty()) {
      compiler.pending.remove().run();
    }
    // Arguments are always an object, so a schema that admits none cannot be what was meant.
    return shape.allows(JsonType.OBJECT) ? shape : ValueSchema.ANY;
  }

  /** The shape of a value that must fit all the schemas. It is defined later, so may recur. */
  ValueSchema shapeOf(List<JsonNode> schemas) {
    Set<Integer> key = new HashSet<>();
    List<JsonNode> distinct = new ArrayList<>();
    for (JsonNode schema : schemas) {
      if (schema.isObject() && key.add(ids.computeIfAbsent(schema, unseen -> ids.size()))) {
        distinct.add(schema);
      }
    }
    if (distinct.isEmpty()) {
      return ValueSchema.ANY;
    }
    return shapes.computeIfAbsent(
        key,
        unseen -> {
          ValueSchema shape = new ValueSchema();
          pending.add(() -> shape.define(formsOf(distinct)));
          return shape;
        });
  }

  private List<Form> formsOf(List<JsonNode> schemas) {
    List<Form> forms = new ArrayList<>();
    boolean nullable = false;
    for (List<JsonNode> parts : expandAll(schemas, new ArrayList<>())) {
      Form form = new FormMerger(parts, this).merge();
      if (!form.types().isEmpty()) {
        forms.add(form);
      }
      nullable |= parts.stream().anyMatch(part -> part.path("nullable").booleanValue());
    }
    if (nullable && !forms.isEmpty()) {
      JsonNode onlyNull = JsonNodeFactory.instance.objectNode().put("type", "null");
      forms.add(new FormMerger(List.of(onlyNull), this).merge());
    }
    return forms;
  }

  private List<List<JsonNode>> expandAll(Iterable<JsonNode> schemas, List<JsonNode> entered) {
    List<List<JsonNode>> alternatives = List.of(List.of());
    for (JsonNode schema : schemas) {
      alternatives = product(alternatives, expand(schema, entered));
    }
    return alternatives;
  }

  private List<List<JsonNode>> expand(JsonNode schema, List<JsonNode> entered) {
    if (!schema.isObject()
        || ++expansions > MOST_EXPANSIONS
        || entered.size() > Limits.DEPTH
        || entered.contains(schema)) {
      return List.of(List.of(UNKNOWN));
    }
    entered.add(schema);
    List<List<JsonNode>> alternatives = List.of(List.of(schema));
    if (schema.has("$ref")) {
      alternatives = product(alternatives, expand(resolve(schema.path("$ref").asText()), entered));
    }
    alternatives = product(alternatives, expandAll(schema.path("allOf"), entered));
    for (String keyword : List.of("anyOf", "oneOf")) {
      List<List<JsonNode>> branches = new ArrayList<>();
      schema.path(keyword).forEach(branch -> branches.addAll(expand(branch, entered)));
      if (!branches.isEmpty()) {
        alternatives = product(alternatives, branches);
      }
    }
    entered.remove(entered.size() - 1);
    return alternatives;
  }

  private List<List<JsonNode>> product(List<List<JsonNode>> left, List<List<JsonNode>> right) {
    boolean tooMany =
        left.size() * right.size() > MOST_ALTERNATIVES || expansions > MOST_EXPANSIONS;
    List<List<JsonNode>> product = new ArrayList<>();
    for (List<JsonNode> first : left) {
      for (List<JsonNode> second : tooMany ? List.of(List.of(UNKNOWN)) : right) {
        product.add(Stream.concat(first.stream(), second.stream()).toList());
      }
    }
    expansions += product.size() - 1;
    return product;
  }

  private JsonNode resolve(String reference) {
    return reference.equals("#") || reference.startsWith("#/")
        ? root.at(reference.substring(1))
        : MissingNode.getInstance();
  }
}
