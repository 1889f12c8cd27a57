package dev.repairscope.jdbc.internal;

import java.sql.SQLException;
import java.util.Objects;

/** A database answers, but cannot serve as the ledger. */
final class Unusable extends SQLException {
  private final String remedy;

  Unusable(String cause, String remedy) {
    super(cause);
    this.remedy = remedy;
  }

  static Unusable damaged(String how) {
    return new Unusable(
        "it is damaged (" + how + ")",
        "Restore it from a backup. A new ledger would not know the writes that were made.");
  }

  /** The error for any failure of a ledger's database. */
  static IllegalStateException explain(String place, Throwable failure, String usualRemedy) {
    String remedy = failure instanceof Unusable unusable ? unusable.remedy : usualRemedy;
    String cause = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    // PostgreSQL's further lines can quote a row, and this message may be shown to an agent.
    cause = cause.lines().findFirst().orElse("").replaceFirst("\\.$", "");
    return new IllegalStateException(
        "The ledger in " + place + " cannot be used: " + cause + ". " + remedy, failure);
  }
}
