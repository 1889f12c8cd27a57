package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Predicate;

/** The texts of a run from which a repair may take its values. */
public interface Evidence {

  /** Whether any message, result or error passes the test. */
  boolean anyText(Predicate<String> test);

  /** Whether the arguments of any call that the agent itself made pass the test. */
  boolean anyAgentCall(Predicate<JsonNode> test);
}
