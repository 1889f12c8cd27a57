package dev.repairscope.workflow.internal.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;

/**
 * A tool's text that is also a JSON object or list. Its fields and items can be read, and wherever
 * text is wanted it is the text that the tool gave, to the character.
 */
public interface ToolText {
  String text();

  /** Returns the value of a text that may be JSON. */
  static JsonNode of(String text) {
    JsonNode json = Values.parse(text).orElse(MissingNode.getInstance());
    if (json instanceof ObjectNode object) {
      return new AnObject(text).setAll(object);
    }
    return json instanceof ArrayNode array ? new AList(text).addAll(array) : TextNode.valueOf(text);
  }

  /** One that is an object. */
  @SuppressWarnings("unchecked") // Jackson's deepCopy, which it inherits, is declared so.
  final class AnObject extends ObjectNode implements ToolText {
    private final String text;

    private AnObject(String text) {
      super(Values.JSON.getNodeFactory());
      this.text = text;
    }

    @Override
    public String text() {
      return text;
    }
  }

  /** One that is a list. */
  @SuppressWarnings("unchecked") // As above.
  final class AList extends ArrayNode implements ToolText {
    private final String text;

    private AList(String text) {
      super(Values.JSON.getNodeFactory());
      this.text = text;
    }

    @Override
    public String text() {
      return text;
    }
  }
}
