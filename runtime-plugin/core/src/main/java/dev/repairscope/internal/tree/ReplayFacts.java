package dev.repairscope.internal.tree;

import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.policy.Tariff;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a replay under another policy needs beyond a run's tree and events. Nothing is worked out
 * until a trace is written. Thread-safe.
 */
public final class ReplayFacts {
  private static final int MOST_TOOLS = 1_000;

  private final Map<String, Tool> tools = new ConcurrentHashMap<>();
  private volatile @Nullable String conversation;
  private volatile Optional<Tariff> tariff = Optional.empty();

  /** How a failure showed. */
  public enum Shown {
    /** The call did not run, because of its check, an open breaker or a hook. */
    NOT_RUN,
    THROWN,
    /** The result had the error flag. */
    FLAGGED,
    /** The result had no error flag, and a rule matched it. */
    RETURNED
  }

  /** A failed attempt as the tool ended it. */
  public record Symptom(Shown shown, Tool tool, @Nullable Throwable error) {}

  public void belongsTo(@Nullable String conversation) {
    this.conversation = conversation;
  }

  public void pricedAt(Optional<Tariff> tariff) {
    this.tariff = tariff;
  }

  public void called(Tool tool) {
    if (tool.kind() != Tool.Kind.UNKNOWN && tools.size() < MOST_TOOLS) {
      tools.putIfAbsent(tool.name(), tool);
    }
  }

  /** A repair could have called any of these tools. */
  public void failedAmong(Toolbox toolbox) {
    toolbox.names().stream()
        .filter(name -> !tools.containsKey(name))
        .forEach(name -> toolbox.find(name).ifPresent(this::called));
  }

  Optional<Tariff> tariff() {
    return tariff;
  }

  Optional<Tool> tool(String name) {
    return Optional.ofNullable(tools.get(name));
  }

  /** Equal for the runs of one conversation. A memory id may name a person, so this does not. */
  Optional<UUID> conversation() {
    return Optional.ofNullable(conversation)
        .map(id -> UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8)));
  }
}
