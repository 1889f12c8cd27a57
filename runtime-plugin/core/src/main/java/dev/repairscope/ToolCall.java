package dev.repairscope;

/**
 * A call of a tool. Immutable.
 *
 * @param tool the tool's name
 * @param arguments the arguments as text: a JSON object, unless the model sent something else
 */
public record ToolCall(String tool, String arguments) {
  @Override
  public String toString() {
    return tool + " " + arguments;
  }
}
