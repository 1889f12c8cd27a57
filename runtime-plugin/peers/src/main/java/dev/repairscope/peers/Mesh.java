package dev.repairscope.peers;

import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Who is in a group, what each can do and how far apart they are. Immutable.
 *
 * <p>The paper finds nearest holders by distributed Bellman-Ford. Links have one length and all
 * peers are in one process, so a breadth-first search from each gives the same distances, once.
 */
final class Mesh {
  static final int MAX_PEERS = 256;

  private final String name;
  private final Map<String, Peer> peers = new LinkedHashMap<>();
  private final Map<String, List<Peer>> holders = new LinkedHashMap<>();
  private final Map<Peer, Map<Peer, Integer>> hops = new HashMap<>();

  /** With no {@code links}, everyone is a neighbour. */
  Mesh(String name, List<Peer> members, List<Map.Entry<String, String>> links) {
    this.name = name;
    if (members.isEmpty() || members.size() > MAX_PEERS) {
      throw new IllegalArgumentException(
          "The group %s has %d peers. Give it 1 to %d.".formatted(name, members.size(), MAX_PEERS));
    }
    members.forEach(this::add);
    Map<Peer, Set<Peer>> neighbours = new HashMap<>();
    for (Map.Entry<String, String> link : links) {
      Peer one = peer(link.getKey());
      Peer other = peer(link.getValue());
      neighbours.computeIfAbsent(one, unused -> new HashSet<>()).add(other);
      neighbours.computeIfAbsent(other, unused -> new HashSet<>()).add(one);
    }
    for (Peer peer : members) {
      hops.put(
          peer,
          search(
              peer, from -> links.isEmpty() ? members : neighbours.getOrDefault(from, Set.of())));
    }
  }

  String name() {
    return name;
  }

  List<Peer> peers() {
    return List.copyOf(peers.values());
  }

  Set<String> abilities() {
    return holders.keySet();
  }

  Optional<Peer> find(String peer) {
    return Optional.ofNullable(peers.get(peer));
  }

  Peer peer(String peer) {
    return find(peer).orElseThrow(() -> Names.unknown(name, "peer", peer, peers.keySet()));
  }

  List<Peer> holders(String ability) {
    return Optional.ofNullable(holders.get(ability))
        .orElseThrow(() -> Names.unknown(name, "ability", ability, abilities()));
  }

  /** {@link Integer#MAX_VALUE} if no path joins them. */
  int hops(Peer from, Peer to) {
    return Objects.requireNonNull(hops.get(from)).getOrDefault(to, Integer.MAX_VALUE);
  }

  boolean areNeighbours(Peer one, Peer other) {
    return hops(one, other) == 1;
  }

  private void add(Peer peer) {
    if (peers.put(peer.name, peer) != null) {
      throw new IllegalArgumentException(
          "The group %s has two peers named %s. Rename one.".formatted(name, peer));
    }
    for (String ability : peer.abilities.isEmpty() ? Set.of(name) : peer.abilities) {
      List<Peer> others = holders.computeIfAbsent(ability, unused -> new ArrayList<>());
      if (!others.isEmpty() && !takes(others.get(0)).equals(takes(peer))) {
        throw new IllegalArgumentException(
            "%s and %s share the ability %s, but one takes %s and the other %s. Give them the same parameters."
                .formatted(others.get(0), peer, ability, takes(others.get(0)), takes(peer)));
      }
      others.add(peer);
    }
  }

  private static String takes(Peer peer) {
    if (!(peer.worker instanceof Worker.Tool tool)) {
      return "a request in words";
    }
    JsonObjectSchema parameters = tool.specification().parameters();
    return "the parameters "
        + (parameters == null ? Set.of() : new TreeSet<>(parameters.properties().keySet()));
  }

  private static Map<Peer, Integer> search(
      Peer start, Function<Peer, Collection<Peer>> neighbours) {
    Map<Peer, Integer> hops = new HashMap<>(Map.of(start, 0));
    List<Peer> frontier = List.of(start);
    for (int distance = 1; !frontier.isEmpty(); distance++) {
      List<Peer> next = new ArrayList<>();
      for (Peer from : frontier) {
        for (Peer to : neighbours.apply(from)) {
          if (hops.putIfAbsent(to, distance) == null) {
            next.add(to);
          }
        }
      }
      frontier = next;
    }
    return hops;
  }
}
