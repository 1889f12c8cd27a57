package dev.repairscope.workflow.internal.live;

import dev.repairscope.Effect;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.workflow.internal.patch.Authority;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The permissions that a run has given, by the numbers that its steps carry. */
final class Authorities {
  /** Stands for a step that is no call. No tool has this name, so it gets the policy's defaults. */
  private static final String NO_CALL = "(workflow step)";

  private final LiveRun live;
  private final List<Authority> given = new ArrayList<>();
  private final Map<Integer, TreeNode> authors = new HashMap<>();

  Authorities(LiveRun live) {
    this.live = live;
  }

  Authority get(int number) {
    return given.get(number);
  }

  /** For a call, under the policy of its tool. */
  Authority forCall(Permit permit) {
    return give(permit, Tiers.openToModel(permit.policy(), live.ceiling()));
  }

  /** For a check or an expression. {@code about} is the tool that the step would call, if any. */
  Authority forStep(Optional<Tool> about) {
    Permit permit = ofNoCall();
    Tier own = about.map(tool -> tool.policy().maxTier()).orElse(Tier.FULL);
    return give(
        permit, Tiers.openToModel(permit.policy(), Collections.min(List.of(own, live.ceiling()))));
  }

  /** Holds a call to its own tool's rules and the policy's defaults, and to nothing more. */
  Permit ofNoCall() {
    // Such a step changes nothing itself, so it is open to a model as a read is.
    Tool standIn =
        Tool.unknown(NO_CALL, live.agent().engine().policy().forTool(NO_CALL, Effect.READ, null));
    return Permit.of(Call.of(standIn, "{}"));
  }

  static boolean isNoCall(Call call) {
    return call.tool().name().equals(NO_CALL);
  }

  /** Notes the node of the tree under which the calls of a patch go. */
  void wrote(Authority authority, TreeNode node) {
    authors.put(authority.number(), node);
  }

  @Nullable TreeNode author(List<Integer> owners) {
    return owners.isEmpty() ? null : authors.get(owners.get(owners.size() - 1));
  }

  private Authority give(Permit permit, Tier tier) {
    Authority authority = new Authority(given.size(), permit, tier);
    given.add(authority);
    return authority;
  }
}
