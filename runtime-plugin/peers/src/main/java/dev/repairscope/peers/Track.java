package dev.repairscope.peers;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;

/** The record of one peer at one ability on one type of task. {@link Health} guards it. */
final class Track {
  /** The long-run loss forgets with a time constant of 64 scores. */
  private static final double RETENTION = 63.0 / 64;

  final Peer peer;
  final Deque<Double> scores = new ArrayDeque<>();
  final Deque<Double> shortfalls = new ArrayDeque<>();
  PeerState state = PeerState.NORMAL;

  /** Updates in a row at or above {@code isolate-at}. */
  int strikes;

  /** The log of the odds that it is degraded and not just unlucky. */
  double evidence;

  /** What its scores fell short of 1 while it was normal, and how many they were; both decay. */
  double loss;

  double weight;
  int passes;
  int sinceReview;
  int untilProbe;

  /** How many more tasks it may get out of turn while it is watched. */
  int retests;

  long lastTask;
  int reviewerTurn;

  Track(Peer peer) {
    this.peer = peer;
  }

  boolean is(PeerState other) {
    return state == other;
  }

  void addScore(double score, int window) {
    push(scores, score, window);
    if (is(PeerState.NORMAL)) {
      loss = loss * RETENTION + 1 - score;
      weight = weight * RETENTION + 1;
    }
  }

  static void push(Deque<Double> latest, double value, int window) {
    latest.addLast(value);
    while (latest.size() > window) {
      latest.removeFirst();
    }
  }

  static double mean(Collection<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
  }
}
