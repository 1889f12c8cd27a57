package dev.repairscope.internal.arguments;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NormalizationPropertiesTest {
  @Property(seed = "1", tries = 1000)
  void argumentsThatFitAreNeverTouched(@ForAll long seed) {
    RandomCall call = new RandomCall(seed);
    for (String raw : List.of(call.arguments.toString(), call.arguments.toPrettyString())) {
      Reading reading = call.schema.read(raw, Schemas.WRITE);

      assertThat(reading).isInstanceOf(Reading.Valid.class);
      assertThat(reading.text()).isSameAs(raw);
    }
  }

  @Property(seed = "2", tries = 200)
  void everyProperPrefixOfACallIsUnusable(@ForAll long seed) {
    RandomCall call = new RandomCall(seed);
    String json = call.arguments.toString();
    for (String raw : List.of(json, call.damagedObject(), RandomCall.quoted(json))) {
      for (int length = 1; length < raw.length(); length++) {
        String prefix = raw.substring(0, length);

        assertThat(call.schema.read(prefix, new ReadOptions(true, false, false)))
            .as(prefix)
            .isInstanceOf(Reading.Unusable.class);
      }
    }
  }

  @Property(seed = "3", tries = 2000)
  void damageThatLosesNothingIsUndone(@ForAll long seed) {
    RandomCall call = new RandomCall(seed);
    String raw = call.damagedText();
    Reading reading = call.schema.read(raw, Schemas.WRITE);

    assertThat(Schemas.runs(reading)).as("%s gave %s", raw, reading).isTrue();
    assertThat(ArgumentJson.canonical(reading.tree()))
        .as(raw)
        .isEqualTo(ArgumentJson.canonical(call.arguments));
  }

  @Property(seed = "4", tries = 2000)
  void aLostBracketOrQuoteGivesTheOriginalOrNoCall(@ForAll long seed) {
    RandomCall call = new RandomCall(seed);
    String json = call.arguments.toString();
    int[] marks =
        IntStream.range(0, json.length())
            .filter(i -> "{}[]\"".contains("" + json.charAt(i)))
            .filter(i -> i == 0 || json.charAt(i - 1) != '\\')
            .toArray();
    String raw =
        new StringBuilder(json).deleteCharAt(marks[Math.floorMod(seed, marks.length)]).toString();
    Reading reading = call.schema.read(raw, Schemas.WRITE);

    // A bracket lost from within a string leaves valid JSON, which nothing could notice.
    if (reading instanceof Reading.Normalized) {
      assertThat(ArgumentJson.canonical(reading.tree()))
          .as(raw)
          .isEqualTo(ArgumentJson.canonical(call.arguments));
    }
  }
}
