package dev.repairscope.internal.permit;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** One difference between two calls' arguments. A side that has no value is a missing node. */
public record Edit(JsonPointer path, JsonNode before, JsonNode after) {
  private static final JsonNode ABSENT = MissingNode.getInstance();

  public static List<Edit> between(Call before, Call after) {
    List<Edit> edits = new ArrayList<>();
    collect(JsonPointer.empty(), before.arguments(), after.arguments(), edits);
    if (before.reading().tree() == null) {
      // Unreadable arguments still show which parameters they meant to set.
      String text = before.reading().text();
      for (String name : after.tool().schema().parameterNames()) {
        if (!after.arguments().hasNonNull(name) && WholeTokens.hasText(text, name)) {
          edits.add(
              new Edit(JsonPointer.empty().appendProperty(name), TextNode.valueOf("?"), ABSENT));
        }
      }
    }
    return edits;
  }

  /** The path as people write it. */
  public String field() {
    return String.join(".", segments());
  }

  List<String> segments() {
    return Stream.iterate(path, rest -> !rest.matches(), JsonPointer::tail)
        .map(JsonPointer::getMatchingProperty)
        .toList();
  }

  /** Whether this edit is at the given place or inside it. */
  boolean isWithin(JsonPointer place) {
    return (path + "/").startsWith(place + "/");
  }

  /** Whether something that was said is gone, rather than replaced. */
  boolean removes() {
    return !before.isMissingNode()
        && (after.isMissingNode()
            || (after.isTextual() && after.asText().isBlank())
            || (before.isContainerNode() && leavesAfter().size() < leavesBefore().size()));
  }

  /** The nearest key above the edit, which is no index of a list. */
  String name() {
    return segments().stream()
        .filter(part -> !part.chars().allMatch(Character::isDigit))
        .reduce("", (outer, inner) -> inner);
  }

  List<Leaf> leavesBefore() {
    return Leaf.allIn(name(), before);
  }

  List<Leaf> leavesAfter() {
    return Leaf.allIn(name(), after);
  }

  List<Leaf> leavesLost() {
    return without(leavesBefore(), leavesAfter());
  }

  List<Leaf> leavesGained() {
    return without(leavesAfter(), leavesBefore());
  }

  /** Whether an item of a list now joins values that were sent in different items. */
  boolean mixesRows() {
    if (!before.isArray() || !after.isArray()) {
      return false;
    }
    List<Set<Leaf>> rows = rowsOf(before);
    Set<Leaf> sent = Set.copyOf(Leaf.allIn(before));
    return rowsOf(after).stream()
        .map(row -> row.stream().filter(sent::contains).toList())
        .anyMatch(
            known -> !known.isEmpty() && rows.stream().noneMatch(row -> row.containsAll(known)));
  }

  private static List<Set<Leaf>> rowsOf(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false)
        .map(row -> Set.copyOf(Leaf.allIn(row)))
        .toList();
  }

  private static List<Leaf> without(List<Leaf> leaves, List<Leaf> others) {
    Set<JsonNode> values = others.stream().map(Leaf::value).collect(Collectors.toSet());
    return leaves.stream().filter(leaf -> !values.contains(leaf.value())).toList();
  }

  private static void collect(JsonPointer path, JsonNode before, JsonNode after, List<Edit> edits) {
    if (before.isObject() && after.isObject()) {
      Set<String> names = new LinkedHashSet<>();
      before.fieldNames().forEachRemaining(names::add);
      after.fieldNames().forEachRemaining(names::add);
      names.forEach(
          name -> collect(path.appendProperty(name), before.path(name), after.path(name), edits));
    } else if (before.isArray() && after.isArray() && before.size() == after.size()) {
      for (int index = 0; index < before.size(); index++) {
        collect(path.appendIndex(index), before.get(index), after.get(index), edits);
      }
    } else if (!meaning(before).equals(meaning(after))) {
      edits.add(new Edit(path, before.isNull() ? ABSENT : before, after.isNull() ? ABSENT : after));
    }
  }

  private static String meaning(JsonNode value) {
    return value.isMissingNode() || value.isNull() ? "" : ArgumentJson.canonical(value);
  }
}
