package dev.repairscope.internal.telemetry;

/** A label of a {@link Metric}, as OpenTelemetry names the attribute and Micrometer the tag. */
public enum Label {
  TOOL("gen_ai.tool.name", "tool"),
  TOOL_TYPE("gen_ai.tool.type", "tool.type"),
  AGENT("gen_ai.agent.name", "agent"),
  WORKFLOW("gen_ai.workflow.name", "workflow"),
  ERROR("error.type", "error"),
  KIND("repairscope.failure.kind", "kind"),
  TIER("repairscope.tier", "tier"),
  OUTCOME("repairscope.outcome", "outcome"),
  SPENDER("repairscope.spender", "by"),
  TOKEN_TYPE("gen_ai.token.type", "type"),
  BUDGET("repairscope.budget", "budget");

  private final String attribute;
  private final String tag;

  Label(String attribute, String tag) {
    this.attribute = attribute;
    this.tag = tag;
  }

  public String attribute() {
    return attribute;
  }

  public String tag() {
    return tag;
  }
}
