package dev.repairscope.cli.suggest;

import dev.repairscope.FailureKind;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.failure.Thrown;
import dev.repairscope.internal.tree.ReplayFacts.Shown;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All that is known of one group of errors. */
final class Evidence {
  /** In so many conversations a remedy must have worked. */
  static final int REMEDY_SUPPORT = 3;

  private static final int MOST_REMEDIES = 50;
  private static final Pattern MAY_PASS =
      Pattern.compile(
          "(?i)time[ds]?[ -]?out|temporar|(?:service|server) unavailable|rate.?limit|too many requests"
              + "|connection (?:reset|refused|closed)|overloaded|try again later|\\b(?:408|429|5\\d\\d)\\b");

  private static final Pattern HAS_WORDS = Pattern.compile("\\p{L}{3}");

  final ErrorGroup group;
  final String firstPlace;
  final Count seen = new Count();
  final Count sameCallWorked = new Count();
  final Count newArgumentsWorked = new Count();
  final Count otherCallsWorked = new Count();

  /** The keys under which a rule would match it: {@code message}, {@code result} or both. */
  final Set<String> matchers = new TreeSet<>();

  private final Map<Remedy, Trials> remedies = new LinkedHashMap<>();
  private @Nullable FailureKind builtInKind;
  private boolean needsRule;
  private boolean mayPass;
  private boolean inDoubt;

  /** How one remedy fared. */
  static final class Trials {
    final Count worked = new Count();
    final Count helped = new Count();
    final Count failed = new Count();
  }

  Evidence(ErrorGroup group, String firstPlace) {
    this.group = group;
    this.firstPlace = firstPlace;
  }

  void addFailure(RecordedCall failed, ErrorShape error, long conversation) {
    seen.add(conversation);
    Shown shown = failed.shown().orElse(null);
    // A log's flag on a JSON object was mostly put there afterwards: the tool returned it.
    boolean returned =
        shown == Shown.RETURNED || (shown != Shown.THROWN && failed.output().startsWith("{"));
    matchers.add(returned ? "result" : "message");
    if (shown == null) {
      matchers.add("result");
    }
    builtInKind = failed.thrown().map(Thrown::kind).orElse(null);
    needsRule |= !failed.isRecognized();
    mayPass |= !failed.isRecognized() && MAY_PASS.matcher(error.form().toString()).find();
    inDoubt |= failed.mayHaveWorked();
  }

  void addRecovery(Recovery recovery, Supplier<Optional<Remedy>> asRemedy, long conversation) {
    boolean alone = recovery.between().isEmpty();
    if (recovery.helped() && recovery.sameArguments()) {
      (alone ? sameCallWorked : otherCallsWorked).add(conversation);
    } else if (recovery.helped()) {
      newArgumentsWorked.add(conversation);
    }
    if (!alone && recovery.sameArguments()) {
      asRemedy.get().ifPresent(remedy -> addTrial(remedy, recovery, conversation));
    }
  }

  /** Whether it recurs, and a rule would add to what the engine knows. */
  boolean makesARule() {
    ErrorShape.Wording form = group.form();
    boolean tellsApart =
        form == null
            || (HAS_WORDS.matcher(form.toString()).find() && !form.toString().startsWith("{"));
    return seen.conversations >= 2
        && tellsApart
        && (needsRule || kind().isPresent() || remedy().isPresent());
  }

  /**
   * The rule that is left when rules for single wordings cover so many of these failures. One
   * wording's recovery says nothing of another's, but a result that says no is a failure whatever
   * its words.
   */
  Optional<Evidence> beside(long covered) {
    if (seen.times > covered + 1) {
      return Optional.of(this);
    }
    Evidence bare = new Evidence(group, firstPlace);
    bare.seen.times = seen.times;
    bare.seen.conversations = seen.conversations;
    bare.matchers.addAll(matchers);
    return group.isTyped() ? Optional.empty() : Optional.of(bare);
  }

  /**
   * Whether the agent got past it, and neither a lost answer nor the engine's own knowledge speaks
   * against a rule that says so.
   */
  boolean mayHaveNoEffect() {
    return needsRule && !inDoubt && recoveries() > 0;
  }

  /** Empty where the built-in kind is right, or nothing tells. */
  Optional<FailureKind> kind() {
    FailureKind learned = null;
    if (mayPass || isMostOf(sameCallWorked, recoveries(), 2)) {
      learned = FailureKind.TRANSIENT;
    } else if (isMostOf(newArgumentsWorked, recoveries(), 2)) {
      learned = FailureKind.ARGUMENTS;
    }
    return Optional.ofNullable(learned).filter(kind -> kind != builtInKind);
  }

  long recoveries() {
    return sameCallWorked.times + newArgumentsWorked.times + otherCallsWorked.times;
  }

  /** One that made the call work at once, or else one that got it past this error. */
  Optional<Map.Entry<Remedy, Trials>> remedy() {
    if (inDoubt || kind().orElse(builtInKind) == FailureKind.TRANSIENT) {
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
