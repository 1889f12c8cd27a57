package dev.repairscope.internal.tree;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The latest events of a run, bounded in number and in bytes. Thread-safe. */
final class EventLog {
  static final int MAX_EVENTS = 10_000;
  static final long MAX_BYTES = 16 * Sizes.MEGABYTE;

  private final Redaction redaction;
  private final Deque<Entry> entries = new ArrayDeque<>();
  private long bytes;

  /** {@code nextStep} is the id of the first step that began after the event. */
  record Entry(RepairEvent event, int nextStep, long millis, long bytes) {}

  EventLog(Redaction redaction) {
    this.redaction = redaction;
  }

  /**
   * Keeps the event, with its calls cut as those of the tree are.
   *
   * @return the event for listeners: its calls are whole, and its reason is masked
   */
  RepairEvent add(RepairEvent event, int nextStep, long millis) {
    Map<String, @Nullable Object> values = Components.of(event);
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(values);
    kept.replaceAll((name, value) -> shortened(value));
    long size = 0;
    for (Object value : kept.values()) {
      Object held = value instanceof Subject subject ? subject.call() : value;
      if (held instanceof ToolCall call) {
        redaction.learnFromArguments(call.arguments());
        size += Sizes.of(call.tool(), call.arguments());
      } else if (held instanceof Throwable error) {
        size += Sizes.of(error);
      }
    }
    String masked = redaction.mask(event.reason());
    // A failure's reason is the tool's own text, which suggested rules must match as it is.
    String reason =
        event instanceof RepairEvent.Failed
            ? masked
            : masked.lines().map(Texts::printable).collect(Collectors.joining("\n"));
    values.put("reason", reason);
    kept.put("reason", reason);
    RepairEvent told = reason.equals(event.reason()) ? event : Components.copy(event, values);
    keep(
        new Entry(
            kept.equals(values) ? told : Components.copy(event, kept),
            nextStep,
            millis,
            size + Sizes.of(reason)));
    return told;
  }

  synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  private synchronized void keep(Entry entry) {
    entries.addLast(entry);
    bytes += entry.bytes;
    while (entries.size() > MAX_EVENTS || (bytes > MAX_BYTES && entries.size() > 1)) {
      bytes -= entries.removeFirst().bytes;
    }
  }

  private static @Nullable Object shortened(@Nullable Object value) {
    if (value instanceof Subject subject) {
      return new Subject(subject.run(), subject.node(), shortened(subject.call()));
    }
    return value instanceof ToolCall call ? shortened(call) : value;
  }

  private static ToolCall shortened(ToolCall call) {
    return new ToolCall(call.tool(), Texts.cut(call.arguments(), TreeRecorder.MAX_TEXT));
  }
}
