package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.permit.Evidence;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of an agent, and where it stands in the run.
 *
 * @param id the id that the model gave the call, if it gave one
 * @param sent what the model wrote
 * @param call what it meant: the same call, normalized and checked
 * @param turn the node that made the call
 * @param protectedFromRewrite whether a recent FULL repair rules out another for this call
 */
public record AgentCall(
    Agent agent,
    Toolbox toolbox,
    @Nullable String id,
    ToolCall sent,
    Call call,
    TreeNode turn,
    boolean protectedFromRewrite) {

  /**
   * Counts a call in its run.
   *
   * @param author the node that wrote the call, if that is not the agent's latest turn
   */
  public static AgentCall arrive(
      Agent agent,
      Toolbox toolbox,
      @Nullable String id,
      ToolCall sent,
      Call call,
      @Nullable TreeNode author) {
    agent.run().tree().redaction().offer(toolbox.names());
    TreeNode turn = Objects.requireNonNullElse(author, agent.countCall());
    return new AgentCall(
        agent, toolbox, id, sent, call, turn, agent.run().budget().countProtectedCall());
  }

  public Engine engine() {
    return agent.engine();
  }

  public Run run() {
    return agent.run();
  }

  public Evidence evidence() {
    return new RunEvidence(agent, toolbox, Map.of());
  }

  public Subject subject(TreeNode node, Call about) {
    return new Subject(run().id(), node.id(), about.asToolCall());
  }

  Intent intent(Call about, Tool repaired) {
    return agent.intent(toolbox, about, repaired);
  }

  /** Whether the call that runs is written differently from the one that was sent. */
  boolean isNormalized() {
    return call.fits() && !call.asToolCall().equals(sent);
  }

  /** Records that the call is answered without running, and tells the listeners why. */
  public Subject withhold(String reason) {
    TreeRecorder tree = run().tree();
    TreeNode node = tree.beginCall(id, call.tool().name(), call.reading().text(), turn, null);
    tree.end(node, Status.WITHHELD, "", TokenSums.NONE);
    Subject subject = subject(node, call);
    run().emit(new RepairEvent.Withheld(subject, engine().masker().mask(reason)));
    return subject;
  }
}
