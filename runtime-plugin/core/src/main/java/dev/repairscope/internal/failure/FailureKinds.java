package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.failure.Failure.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Reads a whole exception, with its causes and what they suppressed, by {@link KnownErrors}. */
public final class FailureKinds {
  /** The least certain comes last. A wrapper that nothing recognizes says nothing of its cause. */
  private static final List<Progress> BY_DOUBT =
      List.of(Progress.UNRECOGNIZED, Progress.SAID_NO, Progress.TURNED_AWAY, Progress.UNCERTAIN);

  private FailureKinds() {}

  public static FailureKind of(Throwable error) {
    return diagnosis(error).kind;
  }

  static Diagnosis diagnosis(Throwable error) {
    return Collections.min(diagnoses(error));
  }

  static Progress progress(Throwable error) {

    // A client that retries by itself leaves its earlier failures among the suppressed exceptions.
    return Causes.suppressed(error).stream()
            .anyMatch(earlier -> progressOfChain(earlier) == Progress.UNCERTAIN)
        ? Progress.UNCERTAIN
        : progressOfChain(error);
  }

  private static Progress progressOfChain(Throwable error) {
    List<Diagnosis> chain = diagnoses(error);
    // What lies under a failure to connect only explains it, such as a socket that timed out.
    int neverSent = chain.indexOf(Diagnosis.NEVER_SENT);
    return (neverSent < 0 ? chain : chain.subList(0, neverSent + 1))
        .stream()
            .map(diagnosis -> diagnosis.progress)
            .max(Comparator.comparingInt(BY_DOUBT::indexOf))
            .orElseThrow();
  }

  /** From the outermost exception inwards, less the vague ones that a cause makes exact. */
  private static List<Diagnosis> diagnoses(Throwable error) {
    List<KnownErrors.Row> rows = Causes.of(error).map(KnownErrors::find).toList();
    List<Diagnosis> kept = new ArrayList<>();
    boolean explained = false;
    for (int i = rows.size() - 1; i >= 0; i--) {
      Diagnosis diagnosis = rows.get(i).diagnosis();
      if (!explained || !rows.get(i).vague()) {
        kept.add(0, diagnosis);
      }
      explained |=
          diagnosis.progress == Progress.SAID_NO || diagnosis.progress == Progress.TURNED_AWAY;
    }
    return kept;
  }
}
