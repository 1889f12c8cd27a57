package dev.repairscope.jdbc.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.Ledger.State;
import dev.repairscope.ToolCall;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.stream.Stream;

/**
 * Turns entries into rows and back. Texts are stored with JSON's escapes and in ASCII, because
 * PostgreSQL refuses NUL, UTF-8 has no lone surrogates, and a database may have any encoding.
 */
public final class Rows {
  public static final String COLUMNS = "id, revision, state, epoch_millis, details";

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private Rows() {}

  /** What no statement looks at. The names of the components are part of the stored format. */
  public record Details(
      String scope,
      String tool,
      String arguments,
      boolean keyed,
      String fingerprint,
      String idempotencyKey,
      String result,
      boolean resultIsWhole) {}

  /** The values of {@link #COLUMNS}, and after them the statement's further parameters. */
  public static Object[] values(Entry entry, Object... further) {
    Details details =
        new Details(
            entry.scope(),
            entry.call().tool(),
            entry.call().arguments(),
            entry.keyed(),
            entry.fingerprint(),
            entry.idempotencyKey(),
            entry.result(),
            entry.resultIsWhole());
    return Stream.concat(
            Stream.of(
                escape(entry.id()),
                escape(entry.revision()),
                entry.state().name(),
                entry.time().toEpochMilli(),
                json(details)),
            Stream.of(further))
        .toArray();
  }

  /** Reads {@link #COLUMNS}. */
  public static Entry read(ResultSet row) throws SQLException {
    String id = row.getString("id");
    try {
      Details details = JSON.readValue(row.getString("details"), Details.class);
      return new Entry(
          unescape(id),
          unescape(row.getString("revision")),
          State.valueOf(row.getString("state")),
          details.scope(),
          new ToolCall(details.tool(), details.arguments()),
          details.keyed(),
          details.fingerprint(),
          details.idempotencyKey(),
          Instant.ofEpochMilli(row.getLong("epoch_millis")),
          details.result(),
          details.resultIsWhole());
    } catch (JsonProcessingException | RuntimeException e) {
      throw Unusable.damaged("the entry " + escape(id) + " cannot be read");
    }
  }

  /** An id or a revision as it is stored. A hash or a UUID stays as it is. */
  public static String escape(String text) {
    String quoted = json(text);
    return quoted.substring(1, quoted.length() - 1);
  }

  private static String unescape(String stored) throws JsonProcessingException {
    return JSON.readValue('"' + stored + '"', String.class);
  }

  private static String json(Object value) {
    try {
      return JSON.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
