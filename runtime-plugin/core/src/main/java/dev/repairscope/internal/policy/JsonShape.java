package dev.repairscope.internal.policy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.policy.YamlNode.Mapping;

/** A tool's arguments. */
public record JsonShape() implements Shape<JsonNode> {
  @Override
  public JsonNode read(YamlNode node, String path) {
    if (!(node instanceof Mapping)) {
      throw node.place().error(path + " is " + node.describe() + "; allowed: {name: value, ...}");
    }
    return node.toJson();
  }

  @Override
  public Object write(JsonNode value) {
    return value;
  }

  @Override
  public boolean mayBeBlank() {
    return true;
  }
}
