package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Bounds on a number, a length or a count. A null end is unbounded. */
record Range(
    @Nullable BigDecimal low,
    boolean lowExcluded,
    @Nullable BigDecimal high,
    boolean highExcluded) {
  static final Range ALL = new Range(null, false, null, false);

  /** This range with a schema's lower bound, if that is a number and tighter. */
  Range from(JsonNode bound, boolean excluded) {
    if (!bound.isNumber() || !ArgumentJson.isFinite(bound)) {
      return this;
    }
    int order = low == null ? 1 : bound.decimalValue().compareTo(low);
    return order > 0 || (order == 0 && excluded)
        ? new Range(bound.decimalValue(), excluded, high, highExcluded)
        : this;
  }

  /** This range with a schema's upper bound, if that is a number and tighter. */
  Range to(JsonNode bound, boolean excluded) {
    if (!bound.isNumber() || !ArgumentJson.isFinite(bound)) {
      return this;
    }
    int order = high == null ? -1 : bound.decimalValue().compareTo(high);
    return order < 0 || (order == 0 && excluded)
        ? new Range(low, lowExcluded, bound.decimalValue(), excluded)
        : this;
  }

  boolean isUnbounded() {
    return low == null && high == null;
  }

  boolean contains(int count) {
    return isUnbounded() || contains(BigDecimal.valueOf(count));
  }

  boolean contains(BigDecimal value) {
    return (low == null || value.compareTo(low) >= (lowExcluded ? 1 : 0))
        && (high == null || value.compareTo(high) <= (highExcluded ? -1 : 0));
  }

  String phrase() {
    String from = low == null ? "" : (lowExcluded ? "above " : "at least ") + low;
    String to = high == null ? "" : (highExcluded ? "below " : "at most ") + high;
    return from.isEmpty() || to.isEmpty() ? from + to : from + " and " + to;
  }
}
