package dev.repairscope.internal.effect;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import java.util.List;

/** The writes of a run, for those who only read about them. */
public interface WriteHistory {

  /** What is known of the write that this call would make. A read has never run. */
  WriteState stateOf(Call call);

  /** Returns the writes that had this ending in any attempt, in the order in which they began. */
  List<ToolCall> thatEnded(WriteState ending);
}
