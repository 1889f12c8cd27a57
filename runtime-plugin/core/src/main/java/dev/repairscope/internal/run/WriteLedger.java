package dev.repairscope.internal.run;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.tree.Step;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a run, by tool and meaning of the arguments. This is the barrier: a repair asks it
 * before each write. Unlike the tree it forgets nothing. Thread-safe.
 */
public final class WriteLedger {
  private final Map<String, Write> writes = new LinkedHashMap<>();

  /** How a write ended. */
  public enum Ending {
    DID_NOTHING,
    /** It failed after its body began, so it may have done a part. */
    FAILED,
    UNKNOWN,
    FINISHED
  }

  /**
   * Notes an agent's write, unless a repair has just run it. The agent asked for it in the same
   * turn, before it could know that, so running it would double the effect.
   */
  public synchronized boolean beginForAgent(String key, ToolCall call, Step turn) {
    Write write = writes.computeIfAbsent(key, unused -> new Write(call));
    if (turn.equals(write.aheadOfTurn)) {
      write.aheadOfTurn = null;
      return false;
    }
    write.notRuledOut++;
    return true;
  }

  /**
   * Notes a repair's write, unless the same one is running or may have taken effect.
   *
   * @param mayRepeat true only for a call that a person wrote
   * @param aheadOfTurn the turn whose other calls may ask for the same, if there is one
   */
  public synchronized boolean beginForRepair(
      String key, ToolCall call, boolean mayRepeat, @Nullable Step aheadOfTurn) {
    if (!mayRepeat && mayHaveRun(key)) {
      return false;
    }
    Write write = writes.computeIfAbsent(key, unused -> new Write(call));
    write.notRuledOut++;
    write.aheadOfTurn = aheadOfTurn;
    return true;
  }

  public synchronized void end(String key, Ending ending) {
    Write write = Objects.requireNonNull(writes.get(key));
    write.endings.add(ending);
    if (ending == Ending.DID_NOTHING) {
      write.aheadOfTurn = null;
      if (--write.notRuledOut == 0) {
        writes.remove(key);
      }
    }
  }

  /** Gives a write the unknown outcome of a call that ran in its place. */
  public synchronized void doubt(String key, ToolCall call) {
    writes.computeIfAbsent(key, unused -> new Write(call)).notRuledOut++;
    end(key, Ending.UNKNOWN);
  }

  public synchronized boolean mayHaveRun(String key) {
    return writes.containsKey(key);
  }

  public synchronized boolean hasUnknownOutcome(String key) {
    Write write = writes.get(key);
    return write != null && write.endings.contains(Ending.UNKNOWN);
  }

  /** The writes that ended so at least once, in the order they first ran. */
  public synchronized List<ToolCall> thatEnded(Ending ending) {
    return writes.values().stream()
        .filter(write -> write.endings.contains(ending))
        .map(write -> write.call)
        .toList();
  }

  private static final class Write {
    final ToolCall call;
    final Set<Ending> endings = EnumSet.noneOf(Ending.class);
    int notRuledOut;
    @Nullable Step aheadOfTurn;

    Write(ToolCall call) {
      this.call = call;
    }
  }
}
