package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.effect.Reversals;
import dev.repairscope.internal.effect.Undo;
import java.util.Optional;
import java.util.function.Consumer;

/** What a workflow needs to know, and to tell, about writes that have finished. */
public record EarlierWrites(Agent agent, Toolbox toolbox) {
  /** The call that this one counts as: itself, or for a fallback the call that it stands in for. */
  public Call principalOf(Call call) {
    return intent(call).principal();
  }

  /** Notes that something may undo this write from now on. */
  public void mayBeUndone(Call write) {
    idOf(write).ifPresent(reversals()::note);
  }

  /**
   * Whether this write has a key, and may ever have been undone. Throws if the ledger cannot be
   * reached.
   */
  public boolean wasEverUndone(Call write) {
    return idOf(write).filter(reversals()::hasAny).isPresent();
  }

  /**
   * Whether this write has a key, and may no longer stand. Throws if the ledger cannot be reached.
   */
  public boolean mayBeGone(Call write) {
    return idOf(write).filter(reversals()::isOpen).isPresent();
  }

  /** Has the listener told if this run has made the write, and compensates it. */
  public void onUndo(Call write, Consumer<Undo> listener) {
    agent.run().writeLog().onUndo(principalOf(write), listener);
  }

  private Optional<String> idOf(Call write) {
    return Optional.of(intent(write)).filter(Intent::isKeyed).map(Intent::id);
  }

  private Intent intent(Call call) {
    return agent.intent(toolbox, call, call.tool());
  }

  private Reversals reversals() {
    return agent.engine().books().reversals();
  }
}
