package dev.repairscope.internal.effect;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writes of a run, by tool and meaning of the arguments. Unlike the tree it forgets nothing.
 * Thread-safe.
 */
public final class WriteLog implements WriteHistory {
  private final Map<String, Write> writes = new LinkedHashMap<>();

  /**
   * Notes the start of the agent's own write, unless the rule throws.
   *
   * @param reply the reply that asked for it
   */
  public synchronized void beginForAgent(Call call, Object reply, Consumer<WriteState> rule) {
    Write known = writes.get(call.key());
    if (known != null && reply.equals(known.aheadOfReply)) {
      known.aheadOfReply = null;
      rule.accept(WriteState.RUN_BY_REPAIR);
    }
    begin(call, rule);
  }

  /**
   * Notes the start of a repair's write, unless the rule throws.
   *
   * @param reply the reply whose other calls may ask for the same write, if there is one
   */
  public synchronized void beginForRepair(
      Call call, @Nullable Object reply, Consumer<WriteState> rule) {
    begin(call, rule).aheadOfReply = reply;
  }

  public synchronized void end(Call call, WriteState ending) {
    Write write = Objects.requireNonNull(writes.get(call.key()));
    if (ending != WriteState.NOT_RUN) {
      write.endings.add(ending);
      return;
    }
    write.aheadOfReply = null;
    if (--write.notRuledOut == 0) {
      writes.remove(call.key());
    }
  }

  /** Gives a write the unknown outcome of a call that ran in its place. */
  public synchronized void doubt(Call call) {
    begin(call, state -> {}).endings.add(WriteState.UNKNOWN);
  }

  @Override
  public synchronized WriteState stateOf(Call call) {
    Write write = writes.get(call.key());
    return write == null
        ? WriteState.NOT_RUN
        : write.endings.stream().max(Comparator.naturalOrder()).orElse(WriteState.RUNNING);
  }

  @Override
  public synchronized List<ToolCall> thatEnded(WriteState ending) {
    return writes.values().stream()
        .filter(write -> write.endings.contains(ending))
        .map(write -> write.call)
        .toList();
  }

  private Write begin(Call call, Consumer<WriteState> rule) {
    rule.accept(stateOf(call));
    Write write = writes.computeIfAbsent(call.key(), unused -> new Write(call.asToolCall()));
    write.notRuledOut++;
    return write;
  }

  private static final class Write {
    final ToolCall call;
    final Set<WriteState> endings = EnumSet.noneOf(WriteState.class);
    int notRuledOut;
    @Nullable Object aheadOfReply;

    Write(ToolCall call) {
      this.call = call;
    }
  }
}
