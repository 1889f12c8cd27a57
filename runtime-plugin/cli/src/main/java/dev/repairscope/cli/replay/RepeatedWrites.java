package dev.repairscope.cli.replay;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.ToolCall;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.Identity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the writes of one run that the agent sent again when they were, or may have been, done. */
public final class RepeatedWrites {
  private final Toolbox tools;
  private final Set<String> mayBeDone = new HashSet<>();
  private final List<Repeat> repeats = new ArrayList<>();

  /** What the policy does about a repeat. */
  public enum Fate {
    STOPPED,
    LET_THROUGH,
    /** A repair sends it again, because a rule says that the failure had no effect. */
    SENT_BY_REPAIR
  }

  public record Repeat(String tool, Fate fate) {}

  RepeatedWrites(Toolbox tools) {
    this.tools = tools;
  }

  /** Takes the agent's calls in their order. */
  void add(RecordedCall recorded, Fate fate) {
    Optional<Call> write = write(recorded.sent());
    if (write.isEmpty()) {
      return;
    }
    String effect = Identity.of(write.get());
    boolean keyed = write.get().tool().policy().write().hasKey();
    if (mayBeDone.contains(effect)) {
      // Under verify, a repair sends only what turned out not to be done.
      boolean verified =
          fate == Fate.SENT_BY_REPAIR && write.get().tool().policy().write().verify() != null;
      repeats.add(new Repeat(write.get().tool().name(), verified ? Fate.STOPPED : fate));
    }
    if (recorded.mayHaveWorked() || (keyed && !recorded.wentWrong())) {
      mayBeDone.add(effect);
    } else if (!recorded.wentWrong()) {
      mayBeDone.remove(effect);
    }
  }

  /** Takes a call that the recording itself withheld. */
  void addWithheld(Node call) {
    write(new ToolCall(call.name(), call.input()))
        .filter(write -> mayBeDone.contains(Identity.of(write)))
        .ifPresent(write -> repeats.add(new Repeat(write.tool().name(), Fate.STOPPED)));
  }

  List<Repeat> repeats() {
    return repeats;
  }

  private Optional<Call> write(ToolCall sent) {
    return Optional.of(tools.read(sent))
        .filter(call -> call.isWrite() && !call.tool().seemsToRead());
  }
}
