package dev.repairscope.benchmarks.peers;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.internal.langchain4j.Usage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The six agents. It switches each between its two models, and counts every token itself. */
final class Team {
  private final Map<String, Member> members = new LinkedHashMap<>();
  private long tokens;
  private @Nullable RuntimeException failure;

  /** Gives an agent, by name, its healthy or its degraded model. */
  @FunctionalInterface
  interface Casting {
    ChatModel model(long seed, String agent, boolean degraded);

    static Casting simulated(double severity) {
      return (seed, agent, degraded) -> new SimulatedPeer(seed, agent, degraded ? severity : 0);
    }
  }

  Team(Casting casting, long seed) {
    for (Ability ability : Ability.values()) {
      for (String name : ability.holders()) {
        members.put(
            name, new Member(casting.model(seed, name, false), casting.model(seed, name, true)));
      }
    }
  }

  Set<String> names() {
    return members.keySet();
  }

  ChatModel model(String name) {
    return Objects.requireNonNull(members.get(name));
  }

  void degrade(Set<String> names) {
    members.forEach((name, member) -> member.degraded = names.contains(name));
  }

  long tokens() {
    return tokens;
  }

  /** A group survives a model that cannot be reached, but a measurement must not. */
  void rethrowFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  private final class Member implements ChatModel {
    private final ChatModel strong;
    private final ChatModel weak;
    private boolean degraded;

    Member(ChatModel strong, ChatModel weak) {
      this.strong = strong;
      this.weak = weak;
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      rethrowFailure();
      try {
        ChatResponse response = (degraded ? weak : strong).chat(request);
        tokens += Usage.orEstimated(response, Usage.estimate(request)).total();
        return response;
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public Set<Capability> supportedCapabilities() {
      return (degraded ? weak : strong).supportedCapabilities();
    }
  }
}
