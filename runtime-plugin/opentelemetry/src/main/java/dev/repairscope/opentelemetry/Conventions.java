package dev.repairscope.opentelemetry;

import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;

import dev.repairscope.internal.telemetry.Label;
import io.opentelemetry.api.common.AttributeKey;

/**
 * The attribute names. Those under {@code gen_ai} are from OpenTelemetry's GenAI conventions, which
 * are in development and have no word for a repair.
 */
final class Conventions {
  static final String SCOPE = "dev.repairscope";
  static final String INVOKE_AGENT = "invoke_agent";
  static final String INVOKE_WORKFLOW = "invoke_workflow";
  static final String EXECUTE_TOOL = "execute_tool";

  static final AttributeKey<String> OPERATION = stringKey("gen_ai.operation.name");
  static final AttributeKey<String> AGENT = stringKey(Label.AGENT.attribute());
  static final AttributeKey<String> TOOL = stringKey(Label.TOOL.attribute());
  static final AttributeKey<String> TOOL_TYPE = stringKey(Label.TOOL_TYPE.attribute());
  static final AttributeKey<String> WORKFLOW = stringKey(Label.WORKFLOW.attribute());
  static final AttributeKey<String> CALL_ID = stringKey("gen_ai.tool.call.id");
  static final AttributeKey<String> ARGUMENTS = stringKey("gen_ai.tool.call.arguments");
  static final AttributeKey<String> RESULT = stringKey("gen_ai.tool.call.result");
  static final AttributeKey<Long> INPUT_TOKENS = longKey("gen_ai.usage.input_tokens");
  static final AttributeKey<Long> CACHED_TOKENS = longKey("gen_ai.usage.cache_read.input_tokens");
  static final AttributeKey<Long> OUTPUT_TOKENS = longKey("gen_ai.usage.output_tokens");
  static final AttributeKey<String> ERROR_TYPE = stringKey(Label.ERROR.attribute());

  static final AttributeKey<String> RUN = stringKey("repairscope.run.id");
  static final AttributeKey<String> KIND = stringKey(Label.KIND.attribute());
  static final AttributeKey<String> TIER = stringKey(Label.TIER.attribute());
  static final AttributeKey<String> GRANTED = stringKey("repairscope.tier.granted");
  static final AttributeKey<String> OUTCOME = stringKey(Label.OUTCOME.attribute());
  static final AttributeKey<String> REASON = stringKey("repairscope.reason");
  static final AttributeKey<Long> REGION_SIZE = longKey("repairscope.region.size");

  private Conventions() {}
}
