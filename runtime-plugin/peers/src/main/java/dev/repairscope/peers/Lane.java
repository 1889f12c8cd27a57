package dev.repairscope.peers;

import static dev.repairscope.peers.PeerState.ISOLATED;
import static dev.repairscope.peers.PeerState.NORMAL;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The holders of one ability on one type of task, and whose turn it is. {@link Health} guards it.
 */
final class Lane {
  private final Mesh mesh;
  private final Map<Peer, Track> tracks = new LinkedHashMap<>();
  private long tasks;

  Lane(Mesh mesh, String ability) {
    this.mesh = mesh;
    mesh.holders(ability).forEach(peer -> reset(peer));
  }

  Collection<Track> tracks() {
    return tracks.values();
  }

  Track track(Peer peer) {
    return Objects.requireNonNull(tracks.get(peer));
  }

  Optional<Track> find(Peer peer) {
    return Optional.ofNullable(tracks.get(peer));
  }

  void reset(Peer peer) {
    tracks.put(peer, new Track(peer));
  }

  Stream<Track> neighboursOf(Peer peer) {
    return tracks().stream().filter(track -> mesh.areNeighbours(peer, track.peer));
  }

  List<Track> normalNeighboursOf(Peer peer) {
    return neighboursOf(peer).filter(track -> track.is(NORMAL)).toList();
  }

  /**
   * A peer with no normal neighbour gets no new shortfalls. Its old ones, taken against a peer that
   * was failing, would make all the others look bad for ever, so they give way to a single zero.
   */
  void dropStaleShortfalls() {
    for (Track track : tracks()) {
      if (track.is(NORMAL) && normalNeighboursOf(track.peer).isEmpty()) {
        track.shortfalls.clear();
        track.shortfalls.add(0.0);
      }
    }
  }

  boolean isLastHolder(Peer peer) {
    return tracks().stream().allMatch(track -> track.is(ISOLATED) || track.peer.equals(peer));
  }

  /**
   * Who should take the next task, best first: a peer whose probe is due, then the holders that are
   * not isolated, nearest first and among equals the one longest idle. A task that comes {@code
   * from} nobody enters at each peer in turn, and one that reaches no holder moves on to the next.
   */
  List<Peer> route(@Nullable Peer from, Settings settings, Predicate<Peer> mayProbe) {
    List<Peer> entries = mesh.peers();
    tasks++;
    List<Track> route = from == null ? new ArrayList<>() : nearest(from, settings);
    for (int skipped = 0; route.isEmpty() && skipped < entries.size(); skipped++) {
      route = nearest(entries.get((int) ((tasks - 1 + skipped) % entries.size())), settings);
    }
    Track probed = settings.observeOnly() ? null : dueProbe(mayProbe);
    if (probed != null) {
      probed.untilProbe = settings.routing().probeEvery();
      route.add(0, probed);
    } else if (!settings.observeOnly()) {
      retestSuspect(route, mayProbe);
    }
    route.get(0).lastTask = tasks;
    return route.stream().map(track -> track.peer).toList();
  }

  private List<Track> nearest(Peer entry, Settings settings) {
    return tracks().stream()
        .filter(track -> settings.observeOnly() || !track.is(ISOLATED))
        .filter(track -> mesh.hops(entry, track.peer) <= settings.routing().maxHops())
        .sorted(
            Comparator.<Track>comparingInt(track -> mesh.hops(entry, track.peer))
                .thenComparingLong(track -> track.lastTask))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /**
   * A watched peer that has just failed again goes first, so that its case is settled in fewer
   * tasks. It takes as many scores as before, and so is no more likely to be isolated by chance.
   */
  private static void retestSuspect(List<Track> route, Predicate<Peer> mayProbe) {
    route.stream()
        .filter(track -> track.is(PeerState.WATCHED) && track.passes == 0 && track.retests > 0)
        .filter(track -> mayProbe.test(track.peer))
        .findFirst()
        .ifPresent(
            suspect -> {
              suspect.retests--;
              route.remove(suspect);
              route.add(0, suspect);
            });
  }

  /** Counts the task for every isolated peer, and picks the due one that has waited longest. */
  private @Nullable Track dueProbe(Predicate<Peer> mayProbe) {
    Track due = null;
    for (Track track : tracks()) {
      if (track.is(ISOLATED) && mayProbe.test(track.peer)) {
        track.untilProbe = Math.max(0, track.untilProbe - 1);
        if (track.untilProbe == 0 && (due == null || track.lastTask < due.lastTask)) {
          due = track;
        }
      }
    }
    return due;
  }
}
