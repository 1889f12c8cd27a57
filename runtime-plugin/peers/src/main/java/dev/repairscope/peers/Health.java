package dev.repairscope.peers;

import static dev.repairscope.peers.PeerState.ISOLATED;
import static dev.repairscope.peers.PeerState.NORMAL;
import static dev.repairscope.peers.PeerState.WATCHED;

import dev.repairscope.peers.Detector.Diagnosis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a group remembers between tasks. Thread-safe: one lock, which is never held while a
 * peer, a scorer or a listener runs. Bounded: the least recently used type of task is forgotten
 * first.
 */
final class Health {
  static final int MAX_TYPES = 256;

  private final Mesh mesh;
  private final Settings settings;
  private final Detector detector;
  private final Map<String, Map<String, Lane>> lanesByType = new LinkedHashMap<>(16, 0.75f, true);

  /** How closely an output is looked at. */
  enum Scrutiny {
    TRUSTED,
    REVIEWER,
    COMMITTEE,
    /** A committee too, and without a score the output is not used. */
    PROBE
  }

  Health(Mesh mesh, Settings settings) {
    this.mesh = mesh;
    this.settings = settings;
    this.detector = new Detector(settings.detection());
  }

  synchronized List<Peer> route(Task task, @Nullable Peer from, Predicate<Peer> mayProbe) {
    return lane(task.type(), task.ability()).route(from, settings, mayProbe);
  }

  /**
   * A trusted peer has passed its latest reviews and has no neighbour under suspicion. A suspect is
   * judged against its neighbours' scores, which must then be fresh.
   */
  synchronized Scrutiny scrutiny(Task task, Peer peer, boolean mayTrust) {
    Lane lane = lane(task.type(), task.ability());
    Track track = lane.track(peer);
    if (!track.is(NORMAL)) {
      return track.is(WATCHED) ? Scrutiny.COMMITTEE : Scrutiny.PROBE;
    }
    boolean trusted =
        mayTrust
            && track.passes >= settings.review().trustAfter()
            && lane.neighboursOf(peer).noneMatch(other -> other.is(ISOLATED) || other.strikes > 0);
    if (trusted && ++track.sinceReview < settings.review().auditEvery()) {
      return Scrutiny.TRUSTED;
    }
    track.sinceReview = 0;
    return Scrutiny.REVIEWER;
  }

  /** The normal neighbours that can review this peer, with a different one first each time. */
  synchronized List<Peer> reviewers(Task task, Peer peer) {
    Lane lane = lane(task.type(), task.ability());
    List<Peer> reviewers = new ArrayList<>();
    lane.normalNeighboursOf(peer).stream()
        .filter(track -> track.peer.reviewer != null)
        .forEach(track -> reviewers.add(track.peer));
    Collections.rotate(reviewers, lane.track(peer).reviewerTurn--);
    return reviewers;
  }

  /** Takes a usable score, and gives the peer's new state if it has changed. */
  synchronized Optional<Diagnosis> record(Task task, Peer peer, double score) {
    Lane lane = lane(task.type(), task.ability());
    Track track = lane.track(peer);
    boolean passed = !settings.review().fails(score);
    track.passes = passed ? Math.min(track.passes + 1, settings.review().trustAfter()) : 0;
    if (passed && track.is(ISOLATED)) {
      track.untilProbe = settings.routing().reprobeEvery();
    }
    List<Track> pool =
        lanes(task.type()).values().stream()
            .flatMap(other -> other.normalNeighboursOf(peer).stream())
            .toList();
    Optional<Diagnosis> change =
        detector
            .update(track, score, lane.normalNeighboursOf(peer), pool)
            .map(
                found ->
                    found.state() == ISOLATED && lane.isLastHolder(peer)
                        ? new Diagnosis(WATCHED, found.reason() + ", but it is the last holder")
                        : found)
            .filter(found -> !track.is(found.state()));
    if (change.isPresent()) {
      track.state = change.get().state();
      track.retests = settings.routing().retests();
      track.untilProbe = settings.routing().probeEvery();
      lane.dropStaleShortfalls();
    }
    return change;
  }

  /**
   * The peer's worst state in the lanes that pass the test, which is given a type and an ability.
   */
  synchronized PeerState state(Peer peer, BiPredicate<String, String> lanes) {
    return lanesByType.entrySet().stream()
        .flatMap(
            type ->
                type.getValue().entrySet().stream()
                    .filter(lane -> lanes.test(type.getKey(), lane.getKey())))
        .flatMap(lane -> lane.getValue().find(peer).stream())
        .map(track -> track.state)
        .max(Comparator.naturalOrder())
        .orElse(NORMAL);
  }

  synchronized void reinstate(Peer peer) {
    for (Map<String, Lane> lanes : lanesByType.values()) {
      lanes.forEach(
          (ability, lane) -> {
            if (mesh.holders(ability).contains(peer)) {
              lane.reset(peer);
            }
          });
    }
  }

  synchronized List<SavedTrack> snapshot() {
    List<SavedTrack> saved = new ArrayList<>();
    lanesByType.forEach(
        (type, lanes) ->
            lanes.forEach(
                (ability, lane) ->
                    lane.tracks()
                        .forEach(track -> saved.add(SavedTrack.of(type, ability, track)))));
    return saved;
  }

  /** Takes a saved track, unless the group no longer has its peer or its ability. */
  synchronized void add(SavedTrack saved) {
    if (mesh.abilities().contains(saved.ability())) {
      mesh.find(saved.peer())
          .flatMap(lane(saved.taskType(), saved.ability())::find)
          .ifPresent(track -> saved.copyTo(track, settings));
    }
  }

  /** Replaces everything with the tracks of another, which is not used again. */
  synchronized void replaceWith(Health saved) {
    lanesByType.clear();
    lanesByType.putAll(saved.lanesByType);
    // The peers that were well may have left the group.
    lanesByType.values().stream()
        .flatMap(lanes -> lanes.values().stream())
        .filter(lane -> lane.tracks().stream().allMatch(track -> track.is(ISOLATED)))
        .forEach(lane -> lane.tracks().forEach(track -> track.state = WATCHED));
  }

  private Lane lane(String type, String ability) {
    return lanes(type).computeIfAbsent(ability, unused -> new Lane(mesh, ability));
  }

  private Map<String, Lane> lanes(String type) {
    Map<String, Lane> lanes = lanesByType.computeIfAbsent(type, unused -> new LinkedHashMap<>());
    if (lanesByType.size() > MAX_TYPES) {
      lanesByType.remove(lanesByType.keySet().iterator().next());
    }
    return lanes;
  }
}
