package dev.repairscope.workflow;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.internal.expression.Values;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what the application gives a workflow into JSON. */
final class Inputs {
  /** Every java.time value prints as ISO 8601, so Jackson's module for them is not needed. */
  private static final ObjectMapper WRITER =
      Values.JSON
          .copy()
          .registerModule(
              new SimpleModule()
                  .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
                  .addSerializer(TemporalAmount.class, ToStringSerializer.instance)
                  .addSerializer(ZoneId.class, ToStringSerializer.instance));

  private Inputs() {}

  /** By way of text, so that the run sees just what its recording will hold. */
  static JsonNode of(Map<String, ?> given) {
    ObjectNode input = Values.JSON.createObjectNode();
    given.forEach((name, value) -> input.putRawValue(name, json(name, value)));
    return Values.parse(input.toString())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "The input is nested too deeply, or has too long a number"));
  }

  private static RawValue json(String name, @Nullable Object value) {
    try {
      // A tree would hold a float as the nearest double, and 0.1f as 0.10000000149011612.
      return new RawValue(WRITER.writeValueAsString(value));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "The input "
              + Place.quote(name)
              + " cannot be written as JSON. Give text, numbers, dates, lists, maps, records or beans.",
          e);
    }
  }
}
