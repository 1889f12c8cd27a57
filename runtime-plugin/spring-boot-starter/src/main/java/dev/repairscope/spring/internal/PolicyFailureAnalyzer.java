package dev.repairscope.spring.internal;

import dev.repairscope.PolicyException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows a bad policy's own message in place of a stack trace. */
final class PolicyFailureAnalyzer extends AbstractFailureAnalyzer<PolicyException> {
  @Override
  protected FailureAnalysis analyze(Throwable failure, PolicyException cause) {
    return new FailureAnalysis(
        cause.getMessage(),
        "Correct RepairScope's policy, or name another in the property repairscope.policy.",
        cause);
  }
}
