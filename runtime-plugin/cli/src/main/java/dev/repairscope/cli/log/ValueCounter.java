package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Bounds the values of one record. Each takes far more memory than its few characters. */
final class ValueCounter extends JsonParserDelegate {
  static final int MOST_VALUES = 1_500_000;

  private int values;

  ValueCounter(JsonParser parser) {
    super(parser);
  }

  /** The values so far as characters, at the rate at which the two limits are equal. */
  long weight() {
    return (long) values * (TraceEncoder.LONGEST_RECORD / MOST_VALUES);
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    JsonToken token = super.nextToken();
    if (token != null
        && (token.isScalarValue() || token.isStructStart())
        && ++values > MOST_VALUES) {
      throw new BadRecord(
          "this record is past the limit of 1.5 million values; put one conversation on a line");
    }
    return token;
  }
}
