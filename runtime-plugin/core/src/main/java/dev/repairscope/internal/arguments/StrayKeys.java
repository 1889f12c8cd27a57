package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Leaves out the undeclared keys that cannot matter, as LangChain4j does with all of them. */
final class StrayKeys {
  /** The binder is asked about each nested key, and binds the whole argument each time. */
  private static final int MOST_ASKED = 20;

  private static final String LEFT_OUT = "left out, as it is not declared";

  private record Stray(ArgumentPath owner, String key, JsonNode value) {}

  private final Checker checker;
  private final List<Stray> strays = new ArrayList<>();

  private StrayKeys(Checker checker) {
    this.checker = checker;
  }

  /**
   * The arguments without the stray keys that ask for nothing, which holds for a write too. Models
   * fill an empty call with {@code {"":""}}.
   *
   * @param isMethod whether null means "not given", where to a server it may mean "delete this"
   */
  static ObjectNode dropEmpty(ObjectNode arguments, Form form, boolean isMethod, Changes changes) {
    ObjectNode rest = arguments.objectNode();
    for (Map.Entry<String, JsonNode> member : arguments.properties()) {
      String key = member.getKey();
      JsonNode value = member.getValue();
      boolean isFiller =
          key.codePoints().noneMatch(Character::isLetterOrDigit)
              && (value.isContainerNode() ? value.isEmpty() : value.asText("").isEmpty());
      if (form.member(key) == null && (isFiller || (isMethod && value.isNull()))) {
        changes.add(ArgumentPath.ROOT.member(key), LEFT_OUT);
      } else {
        rest.set(key, value);
      }
    }
    return rest;
  }

  /** A read's arguments without their stray keys if they then fit, and otherwise as they are. */
  static ObjectNode drop(
      ObjectNode arguments, ValueSchema shape, Checker checker, Changes changes) {
    StrayKeys search = new StrayKeys(checker);
    search.visit(arguments, shape, ArgumentPath.ROOT);
    if (search.strays.isEmpty()) {
      return arguments;
    }
    ObjectNode rest = arguments.deepCopy();
    search.strays.forEach(stray -> ownerIn(rest, stray).remove(stray.key()));
    int mark = changes.mark();
    for (int i = 0; i < search.strays.size(); i++) {
      Stray stray = search.strays.get(i);
      if (search.isKnownToBinder(stray, rest, i < MOST_ASKED)) {
        ownerIn(rest, stray).set(stray.key(), stray.value());
      } else {
        changes.add(stray.owner().member(stray.key()), LEFT_OUT);
      }
    }
    if (checker.fits(rest, shape)) {
      return rest;
    }
    changes.rollBackTo(mark);
    return arguments;
  }

  private void visit(JsonNode value, ValueSchema shape, ArgumentPath place) {
    Form form = checker.fits(value, shape) ? null : shape.intendedFor(value);
    if (form == null) {
      return;
    }
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      visit(value.get(i), form.items(), place.element(i));
    }
    // A filter with none of its own keys would become no filter at all.
    boolean keepsMeaning =
        place.isRoot() || form.properties().keySet().stream().anyMatch(value::has);
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String key = member.getKey();
      ValueSchema declared = form.member(key);
      if (declared == null && keepsMeaning && !mayMeanAParameter(key, value, form)) {
        strays.add(new Stray(place, key, member.getValue()));
      } else if (declared != null && !checker.memberFits(key, member.getValue(), form)) {
        visit(member.getValue(), declared, place.member(key));
      }
    }
  }

  /** Without a misspelt or wrapped filter, a search would answer another question. */
  private static boolean mayMeanAParameter(String key, JsonNode owner, Form form) {
    JsonNode value = owner.get(key);
    List<String> unsent =
        form.properties().keySet().stream().filter(name -> !owner.has(name)).toList();
    return !value.isNull()
        && (Spelling.nearest(key, unsent).isPresent()
            || unsent.stream().anyMatch(value::has)
            || form.declares(key));
  }

  /** An inherited field or an alias is in no schema. The binder shows it by taking null for it. */
  private boolean isKnownToBinder(Stray stray, ObjectNode rest, boolean mayAsk) {
    Binding binding = checker.binding();
    if (binding == null || stray.owner().isRoot()) {
      return false;
    }
    String parameter = stray.owner().pointer().getMatchingProperty();
    ObjectNode owner = ownerIn(rest, stray).putNull(stray.key());
    boolean known = !mayAsk || binding.bind(parameter, rest.get(parameter)) != null;
    owner.remove(stray.key());
    return known;
  }

  private static ObjectNode ownerIn(ObjectNode arguments, Stray stray) {
    return (ObjectNode) arguments.at(stray.owner().pointer());
  }
}
