package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.repairscope.Tier;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.repair.PlannedCall.Grant;
import dev.repairscope.internal.tree.Step;
import dev.repairscope.workflow.internal.patch.Authority;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The permissions that a run has given, by the numbers that its steps carry. */
final class Authorities {
  /** Stands for a step that is no call. No tool has this name, so it gets the policy's defaults. */
  private static final String NO_CALL = "(workflow step)";

  private final Setting setting;
  private final List<Authority> given = new ArrayList<>();
  private final Map<Integer, Step> authors = new HashMap<>();

  Authorities(Setting setting) {
    this.setting = setting;
  }

  Authority get(int number) {
    return given.get(number);
  }

  /** Unless the policy says otherwise, only a read may be rewritten, as in the interceptor. */
  Authority forCall(Grant grant) {
    Tool tool = grant.original().tool();
    return give(
        grant,
        Objects.requireNonNullElse(tool.policy().maxTier(), tool.reads() ? Tier.FULL : Tier.KEEP));
  }

  /** For a check or an expression. {@code about} is the tool that the step would call, if any. */
  Authority forStep(Optional<Tool> about) {
    Tier own = about.map(tool -> tool.policy().maxTier()).orElse(Tier.FULL);
    Grant grant = ofNoCall();
    Tier byDefault = grant.original().tool().policy().maxTier();
    return give(
        grant, Collections.min(List.of(own, Objects.requireNonNullElse(byDefault, Tier.FULL))));
  }

  /** Holds a call to its own tool's rules and the policy's defaults, and to nothing more. */
  Grant ofNoCall() {
    Tool standIn =
        new Tool(
            ToolSpecification.builder().name(NO_CALL).build(),
            (request, memoryId) -> "",
            ArgumentSchema.of(MissingNode.getInstance()),
            setting.agent().engine().policy().forTool(NO_CALL, null, null),
            List.of());
    return new Grant(Call.of(standIn, "{}"), List.of());
  }

  static boolean isNoCall(Call call) {
    return call.tool().name().equals(NO_CALL);
  }

  /** Notes the node of the tree under which the calls of a patch go. */
  void wrote(Authority authority, Step node) {
    authors.put(authority.number(), node);
  }

  @Nullable Step author(List<Integer> owners) {
    return owners.isEmpty() ? null : authors.get(owners.get(owners.size() - 1));
  }

  private Authority give(Grant grant, Tier tier) {
    ToolPolicy policy = grant.original().tool().policy();
    Tier open = Collections.min(List.of(tier, setting.ceiling()));
    // A tier without attempts is closed to reviews too.
    if (open == Tier.FULL && policy.full().attempts() == 0) {
      open = Tier.ARG;
    }
    if (open == Tier.ARG && policy.argAttempts() == 0) {
      open = Tier.KEEP;
    }
    Authority authority = new Authority(given.size(), grant, open);
    given.add(authority);
    return authority;
  }
}
