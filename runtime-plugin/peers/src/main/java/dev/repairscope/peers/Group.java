package dev.repairscope.peers;

import dev.repairscope.Effect;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.StandIn;
import dev.repairscope.internal.text.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What all tasks of one group share. Thread-safe.
 *
 * @param reviewBreakers apart from {@code breakers}, as a tool may be well while its reviewing
 *     model is down
 */
record Group(
    Core core,
    Mesh mesh,
    Settings settings,
    Health health,
    PeerBreakers breakers,
    PeerBreakers reviewBreakers,
    Writers writers,
    @Nullable Scorer scorer,
    UnaryOperator<String> taskType,
    Map<Map.Entry<Peer, String>, StandIn> standIns,
    AtomicBoolean warnedOfLimit) {

  private static final int MAX_TYPE_LENGTH = 200;

  static Group of(
      Core core,
      Mesh mesh,
      Settings settings,
      @Nullable Scorer scorer,
      UnaryOperator<String> taskType) {
    return new Group(
        core,
        mesh,
        settings,
        new Health(mesh, settings),
        new PeerBreakers(mesh.peers(), settings, core.clock()),
        new PeerBreakers(mesh.peers(), settings, core.clock()),
        new Writers(),
        scorer,
        taskType,
        new ConcurrentHashMap<>(),
        new AtomicBoolean());
  }

  String name() {
    return mesh.name();
  }

  Task task(String ability, String purpose, Input input) {
    String type = Objects.requireNonNullElse(taskType.apply(input.text()), "");
    return new Task(ability, Texts.cut(type, MAX_TYPE_LENGTH), purpose, input);
  }

  /** The strongest effect of an ability's holders, or null unless every one declares its own. */
  @Nullable Effect declaredEffect(String ability) {
    List<Effect> effects =
        mesh.holders(ability).stream().flatMap(peer -> Stream.ofNullable(peer.effect)).toList();
    return effects.size() == mesh.holders(ability).size() || effects.contains(Effect.WRITE)
        ? Collections.max(effects)
        : null;
  }

  /** A peer counts as the tool that is named as its ability. */
  StandIn rules(Peer peer, String ability) {
    return standIns.computeIfAbsent(
        Map.entry(peer, ability),
        unused ->
            core.standIn(
                ability,
                peer.effect,
                peer.worker instanceof Worker.Tool tool ? tool.executor() : null));
  }

  /** Whether a peer has no side effects. */
  boolean reads(Peer peer, String ability) {
    return (peer.worker instanceof Worker.Model && peer.effect == Effect.READ)
        || rules(peer, ability).reads();
  }

  /**
   * Whether one task may be done both by this peer and by another. A key allows one effect only.
   */
  boolean mayRepeat(Peer peer, String ability) {
    return !settings.observeOnly()
        && (reads(peer, ability)
            || (settings.review().correctWrites() && !rules(peer, ability).hasKey()));
  }

  /** Once, because a budget that is too small would otherwise switch review off unseen. */
  void warnOfLimit(String limit) {
    if (warnedOfLimit.compareAndSet(false, true)) {
      LoggerFactory.getLogger(PeerGroup.class)
          .warn(
              "The group {} left out a review or a correction: {}. To have them all, raise the policy's budget.",
              name(),
              limit);
    }
  }
}
