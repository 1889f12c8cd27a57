package dev.repairscope.benchmarks.repairs;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.ToolCall;
import dev.repairscope.benchmarks.alfworld.Grammar;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A command of the game as a call of the household tools. An argument that it lacks is "". */
record GameAction(String tool, String object, String receptacle) {
  private static final Pattern ON_PLACE = Pattern.compile("(go to|open|close) (.+)");
  private static final Pattern ON_OBJECT = Pattern.compile("(use|examine) (.+)");
  private static final Pattern ON_BOTH =
      Pattern.compile("(take|put|move|clean|heat|cool) (.+) (?:from|in/on|to|with) (.+)");

  static GameAction of(ToolCall call) {
    JsonNode arguments =
        ArgumentJson.parse(call.arguments()).orElseGet(JsonNodeFactory.instance::objectNode);
    return new GameAction(
        call.tool(),
        arguments.path("object").asText().strip(),
        arguments.path("receptacle").asText().strip());
  }

  /** Empty if no call of a tool could have sent this command. */
  static Optional<GameAction> parse(String command, Grammar grammar) {
    Matcher place = ON_PLACE.matcher(command);
    Matcher object = ON_OBJECT.matcher(command);
    Matcher both = ON_BOTH.matcher(command);
    GameAction action;
    if (place.matches()) {
      action = new GameAction(place.group(1).replace("go to", "goTo"), "", place.group(2));
    } else if (object.matches()) {
      action = new GameAction(object.group(1), object.group(2), "");
    } else if (both.matches()) {
      action = new GameAction(both.group(1).replace("move", "put"), both.group(2), both.group(3));
    } else {
      action = new GameAction("inventory", "", "");
    }
    return Optional.of(action).filter(it -> it.command(grammar).equals(command));
  }

  String command(Grammar grammar) {
    return switch (tool) {
      case "goTo" -> "go to " + receptacle;
      case "take" -> "take " + object + " from " + receptacle;
      case "put" -> grammar.put(object, receptacle);
      case "clean", "heat", "cool" -> tool + " " + object + " with " + receptacle;
      default -> (tool + " " + object + receptacle).strip();
    };
  }

  ToolCall call() {
    ObjectNode arguments = JsonNodeFactory.instance.objectNode();
    if (!object.isEmpty()) {
      arguments.put("object", object);
    }
    if (!receptacle.isEmpty()) {
      arguments.put("receptacle", receptacle);
    }
    return new ToolCall(tool, arguments.toString());
  }
}
