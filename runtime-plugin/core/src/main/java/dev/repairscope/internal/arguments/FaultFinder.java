package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Explains why a value does not fit, as precisely as the schema allows. */
final class FaultFinder {
  private final Checker checker;
  private final List<Fault> faults = new ArrayList<>();

  private FaultFinder(Checker checker) {
    this.checker = checker;
  }

  /** The first {@link Limits#FAULTS} faults; none if the arguments fit. */
  static List<Fault> find(JsonNode arguments, ValueSchema shape, Checker checker) {
    FaultFinder finder = new FaultFinder(checker);
    finder.visit(arguments, shape, ArgumentPath.ROOT);
    return finder.faults;
  }

  private void visit(JsonNode value, ValueSchema shape, ArgumentPath place) {
    if (isFull() || checker.fits(value, shape)) {
      return;
    }
    Form form = shape.intendedFor(value);
    if (form == null) {
      visitAlternatives(value, shape, place);
    } else if (!checker.fitsOutwardly(value, form)) {
      add(place, " must be " + Expectation.of(shape));
    } else if (value.isObject()) {
      visitMembers(value, form, place);
    } else {
      for (int i = 0; i < value.size(); i++) {
        visit(value.get(i), form.items(), place.element(i));
      }
    }
  }

  private void visitMembers(JsonNode object, Form form, ArgumentPath place) {
    // Missing members come first, so that a flood of undeclared ones cannot crowd them out.
    for (String key : form.required()) {
      if (!object.has(key)) {
        ValueSchema shape = form.properties().getOrDefault(key, ValueSchema.ANY);
        add(place.member(key), " is required and must be " + Expectation.of(shape));
      }
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String key = member.getKey();
      ValueSchema shape = form.member(key);
      if (isFull()) {
        return;
      } else if (shape == null) {
        ArgumentPath stray = place.member(key);
        faults.add(
            new Fault(
                stray.pointer(),
                stray.name() + " is not declared; " + Expectation.names(form),
                true));
      } else if (!checker.memberFits(key, member.getValue(), form)) {
        visit(member.getValue(), shape, place.member(key));
      }
    }
  }

  /** Blames the tag of a polymorphic type when it selects no alternative, and else the whole. */
  private void visitAlternatives(JsonNode value, ValueSchema shape, ArgumentPath place) {
    List<Form> objects = shape.forms().stream().filter(f -> f.allows(JsonType.OBJECT)).toList();
    if (value.isObject() && !objects.isEmpty()) {
      for (String key : objects.get(0).required()) {
        List<JsonNode> tags = objects.stream().flatMap(f -> Stream.ofNullable(f.tag(key))).toList();
        if (tags.size() == objects.size() && !tags.contains(value.path(key))) {
          add(place.member(key), " must be " + Expectation.oneOf(tags));
          return;
        }
      }
    }
    add(place, " must be " + Expectation.of(shape));
  }

  private boolean isFull() {
    return faults.size() >= Limits.FAULTS;
  }

  private void add(ArgumentPath place, String predicate) {
    if (!isFull()) {
      faults.add(new Fault(place.pointer(), place.name() + predicate));
    }
  }
}
