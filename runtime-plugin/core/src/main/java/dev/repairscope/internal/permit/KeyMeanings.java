package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.text.Spelling;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Judges by their words whether a stray key is another name for a parameter. It may instead ask for
 * what the tool cannot do, as {@code dryRun} or {@code append} may.
 */
final class KeyMeanings {
  /** Words for the two ends of an action. A value must not change ends. */
  private static final List<Set<String>> ENDS =
      List.of(
          Names.setOf("from source src old original sender payer origin search find start input"),
          Names.setOf(
              "to destination dest dst target new recipient receiver payee replace replacement end output"));

  private static final Set<String> PATHS =
      Names.setOf("path file filename filepath folder dir directory");
  private static final Set<String> TEXTS =
      Names.setOf("content text body data payload message memo note");
  private static final List<Set<String>> SYNONYMS =
      List.of(PATHS, TEXTS, Names.setOf("amount sum total value"));

  /** Words that a name can lose without saying anything else. */
  private static final Set<String> FILLERS =
      Names.setOf("the is should flag value str string list id number account email address file");

  /** Words that say how to take a value. */
  private static final Set<String> QUALIFIERS =
      Names.setOf(
          "no not skip exclude excluded except without ignore keep dry min max minimum maximum append prepend insert add extra patch diff delta increment prefix suffix backup base64 encoded hex usd eur gbp dollar euro");

  private static final Set<String> UNITS =
      Names.setOf(
          "cent pence minor percent pct ms milli millis millisecond sec second minute hour day week month year byte kb mb gb gram kg lb km mile");

  /** Names of the flag that asks for a trial without effect. */
  private static final Set<String> TRIALS = Names.setOf("dryrun dry preview simulate test whatif");

  private KeyMeanings() {}

  /** Whether the names have anything in common. That is enough on a read. */
  static boolean areRelated(String key, String parameter) {
    if (end(key) >= 0 && end(parameter) >= 0) {
      return end(key) == end(parameter);
    }
    return Names.means(key, parameter)
        || Names.hasAny(key, Names.words(parameter))
        || SYNONYMS.stream()
            .anyMatch(words -> Names.hasAny(key, words) && Names.hasAny(parameter, words));
  }

  static boolean areOppositeEnds(String key, String parameter) {
    return end(key) + end(parameter) == 1;
  }

  /** Whether the parameter says all that the key does about this value. */
  static boolean areSame(String key, String parameter, JsonNode value) {
    if (Spelling.fold(key).equals(Spelling.fold(parameter))
        || (value.isBoolean()
            && TRIALS.containsAll(List.of(Spelling.fold(key), Spelling.fold(parameter))))) {
      return true;
    }
    if (changesReading(key, parameter, value)) {
      return false;
    }
    return Names.means(key, parameter)
        || (areRelated(key, parameter)
            && wordsOnlyIn(key.replaceAll("(?i)(?<=file)_?name", ""), parameter).stream()
                .allMatch(word -> isImplied(word, parameter)));
  }

  /**
   * Whether the key may be taken for a missing parameter that its words say nothing of. A wrong
   * guess at a flag, a text, a path or an end could destroy something.
   */
  static boolean mayBeGuessed(String key, String parameter, JsonNode value) {
    return !value.isBoolean()
        && !changesReading(key, parameter, value)
        && end(parameter) < 0
        && !Names.hasAny(parameter, PATHS)
        && !Names.hasAny(parameter, TEXTS);
  }

  private static boolean changesReading(String key, String parameter, JsonNode value) {
    List<String> lost = wordsOnlyIn(key, parameter);
    List<String> gained = wordsOnlyIn(parameter, key);
    return !Collections.disjoint(lost, QUALIFIERS)
        || (value.isBoolean() && !Collections.disjoint(gained, QUALIFIERS))
        || (WholeTokens.isNumber(value.asText())
            && !(Collections.disjoint(lost, UNITS) && Collections.disjoint(gained, UNITS)))
        || (PATHS.contains(Names.lastWord(key)) && TEXTS.contains(Names.lastWord(parameter)));
  }

  private static boolean isImplied(String word, String parameter) {
    int end = end(parameter);
    return FILLERS.contains(word)
        || (end >= 0 && (ENDS.get(end).contains(word) || PATHS.contains(word)))
        || SYNONYMS.stream()
            .anyMatch(words -> words.contains(word) && Names.hasAny(parameter, words));
  }

  private static List<String> wordsOnlyIn(String name, String other) {
    List<String> others = Names.words(other);
    return Names.words(name).stream().filter(word -> !others.contains(word)).toList();
  }

  /** 0 or 1 for a name that says which end it is, and otherwise -1. */
  private static int end(String name) {
    return IntStream.range(0, ENDS.size())
        .filter(end -> Names.hasAny(name, ENDS.get(end)))
        .findFirst()
        .orElse(-1);
  }
}
