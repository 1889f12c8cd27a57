package dev.repairscope.peers;

import dev.repairscope.Effect;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.text.Texts;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What all tasks of one group share. Thread-safe. */
record Group(
    Core core,
    Mesh mesh,
    Settings settings,
    Health health,
    PeerBreakers breakers,
    @Nullable Scorer scorer,
    UnaryOperator<String> taskType,
    AtomicBoolean warnedOfLimit) {
  private static final int MAX_TYPE_LENGTH = 200;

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

  /**
   * Whether a peer has no side effects. The policy's entry for the ability counts as for a tool.
   */
  boolean reads(Peer peer, String ability) {
    return (peer.worker instanceof Worker.Model && peer.effect == Effect.READ)
        || core.policy()
            .effectOf(ability, peer.effect, null)
            .filter(declared -> declared.effect() == Effect.READ)
            .isPresent();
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
