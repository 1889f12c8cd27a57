package dev.repairscope.benchmarks.simulated;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/** A call of one of the household tools. An argument that the tool lacks is "". */
record Call(String tool, String object, String receptacle) {
  static final Call INVENTORY = new Call("inventory", "", "");
  static final Call NEXT_TASK = new Call("nextTask", "", "");

  private static final Set<String> TREATMENTS = Set.of("clean", "heat", "cool");

  static Call of(String tool, JsonNode arguments) {
    return new Call(tool, arguments.path("object").asText(), arguments.path("receptacle").asText());
  }

  static Call goTo(String receptacle) {
    return new Call("goTo", "", receptacle);
  }

  static Call open(String receptacle) {
    return new Call("open", "", receptacle);
  }

  static Call examine(String thing) {
    return new Call("examine", thing, "");
  }

  static Call take(String object, String receptacle) {
    return new Call("take", object, receptacle);
  }

  static Call put(String object, String receptacle) {
    return new Call("put", object, receptacle);
  }

  static Call use(String object) {
    return new Call("use", object, "");
  }

  /** "mug" for "mug 2". */
  static String typeOf(String name) {
    int space = name.indexOf(' ');
    return space < 0 ? name : name.substring(0, space);
  }

  boolean is(String name) {
    return tool.equals(name);
  }

  boolean treats() {
    return TREATMENTS.contains(tool);
  }

  boolean needsObjectInHand() {
    return is("put") || treats();
  }

  String arguments() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (!object.isEmpty()) {
      json.put("object", object);
    }
    if (!receptacle.isEmpty()) {
      json.put("receptacle", receptacle);
    }
    return json.toString();
  }

  @Override
  public String toString() {
    return tool + " " + object + " " + receptacle;
  }
}
