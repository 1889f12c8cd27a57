package dev.repairscope.cli.suggest;

import dev.repairscope.FailureKind;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** All that is known of one tool's errors of one form. */
final class Evidence {
  /** In so many conversations a remedy must have worked. */
  static final int REMEDY_SUPPORT = 3;

  private static final int MOST_REMEDIES = 50;
  private static final Pattern MAY_PASS =
      Pattern.compile(
          "(?i)time[ds]?[ -]?out|temporar|(?:service|server) unavailable|rate.?limit|too many requests"
              + "|connection (?:reset|refused|closed)|overloaded|try again later|\\b(?:408|429|5\\d\\d)\\b");

  final String tool;
  final ErrorShape first;
  final String firstPlace;
  final Count seen = new Count();
  final Count sameCallWorked = new Count();
  final Count newArgumentsWorked = new Count();
  final Count otherCallsWorked = new Count();

  /** The gaps whose value has not always been the first one. */
  final BitSet varied = new BitSet();

  private final Map<Remedy, Trials> remedies = new LinkedHashMap<>();
  private boolean everReturned;
  private boolean inDoubt;

  /** How one remedy fared. */
  static final class Trials {
    final Count worked = new Count();
    final Count helped = new Count();
    final Count failed = new Count();
  }

  Evidence(String tool, ErrorShape first, String firstPlace) {
    this.tool = tool;
    this.first = first;
    this.firstPlace = firstPlace;
    this.inDoubt = MAY_PASS.matcher(first.form().toString()).find();
  }

  void addFailure(RecordedCall failed, ErrorShape error, long conversation) {
    seen.add(conversation);
    for (int gap = 0; gap < error.values().size(); gap++) {
      String value = error.values().get(gap);
      if (!value.equals(first.values().get(gap)) || value.contains("***")) {
        varied.set(gap);
      }
    }
    // A log's flag on a JSON object was mostly put there afterwards: the tool returned it.
    boolean raised =
        !failed.thrown().isEmpty()
            || (failed.kind().isEmpty()
                && failed.flagged()
                && !failed.node().output().startsWith("{"));
    everReturned |= !raised;
    inDoubt |= failed.kind().equals(Optional.of(FailureKind.TRANSIENT));
  }

  void addRecovery(RecordedCall failed, ErrorShape error, Recovery recovery, long conversation) {
    boolean alone = recovery.between().isEmpty();
    if (recovery.helped() && recovery.sameArguments()) {
      (alone ? sameCallWorked : otherCallsWorked).add(conversation);
    } else if (recovery.helped()) {
      newArgumentsWorked.add(conversation);
    }
    if (!alone && recovery.sameArguments()) {
      Remedy.of(failed, error, recovery.between())
          .ifPresent(remedy -> addTrial(remedy, recovery, conversation));
    }
  }

  /** The key under which a rule would match it. */
  String matcher() {
    return everReturned ? "result" : "message";
  }

  /** Whether the call may have gone through, as after a timeout. */
  boolean isInDoubt() {
    return inDoubt;
  }

  Optional<FailureKind> kind() {
    long recoveries = sameCallWorked.times + newArgumentsWorked.times + otherCallsWorked.times;
    if (inDoubt || isMostOf(sameCallWorked, recoveries, 2)) {
      return Optional.of(FailureKind.TRANSIENT);
    }
    return isMostOf(newArgumentsWorked, recoveries, 2)
        ? Optional.of(FailureKind.ARGUMENTS)
        : Optional.empty();
  }

  /** One that made the call work at once, or else one that got it past this error. */
  Optional<Map.Entry<Remedy, Trials>> remedy() {
    if (kind().equals(Optional.of(FailureKind.TRANSIENT))) {
      return Optional.empty();
    }
    long detours = remedies.values().stream().mapToLong(t -> t.helped.times - t.worked.times).sum();
    return best(trials -> trials.worked, otherCallsWorked.times - detours)
        .or(() -> best(trials -> trials.helped, otherCallsWorked.times));
  }

  private Optional<Map.Entry<Remedy, Trials>> best(Function<Trials, Count> measure, long total) {
    return remedies.entrySet().stream()
        .filter(remedy -> isMostOf(measure.apply(remedy.getValue()), total, REMEDY_SUPPORT))
        .filter(remedy -> remedy.getValue().helped.times > 2 * remedy.getValue().failed.times)
        // What suits only a few of the cases, such as one folder's name, is no remedy for the
        // error.
        .filter(remedy -> 4 * remedy.getValue().helped.times >= seen.times)
        .findFirst();
  }

  private static boolean isMostOf(Count part, long total, int leastConversations) {
    return part.conversations >= leastConversations && 2 * part.times > total;
  }

  private void addTrial(Remedy remedy, Recovery recovery, long conversation) {
    if (remedies.size() >= MOST_REMEDIES && !remedies.containsKey(remedy)) {
      remedies.remove(
          Collections.min(
                  remedies.entrySet(), Comparator.comparingLong(e -> e.getValue().helped.times))
              .getKey());
    }
    Trials trials = remedies.computeIfAbsent(remedy, unused -> new Trials());
    (recovery.helped() ? trials.helped : trials.failed).add(conversation);
    if (recovery.outcome() == Recovery.Sequel.WORKED) {
      trials.worked.add(conversation);
    }
  }
}
