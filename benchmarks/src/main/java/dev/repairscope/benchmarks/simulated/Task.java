package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.alfworld.Treatment;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a game's introduction asks for, and the receptacles that it lists.
 *
 * @param target the type of receptacle to fill, or of lamp to use
 */
record Task(
    String object,
    String target,
    boolean underLamp,
    int count,
    @Nullable Treatment treatment,
    List<String> receptacles) {

  private static final String HEADING = "Your task is to: ";
  private static final Pattern WORDING =
      Pattern.compile(
          HEADING + "(.*?) (\\w+) (?:and put \\w+ )?(?:in|on|(under|with) the) (\\w+)\\.");

  static Optional<Task> in(String introduction) {
    Matcher words = WORDING.matcher(introduction);
    if (!words.find()) {
      return Optional.empty();
    }
    List<String> opening = List.of(words.group(1).split(" "));
    Treatment treatment =
        Arrays.stream(Treatment.values())
            .filter(it -> opening.contains(it.verb()) || opening.contains(it.adjective()))
            .findFirst()
            .orElse(null);
    return Optional.of(
        new Task(
            words.group(2),
            words.group(4),
            words.group(3) != null,
            opening.contains("two") ? 2 : 1,
            treatment,
            ObservedCall.namesIn(introduction.substring(0, words.start()))));
  }

  /** The lowest-numbered receptacle of a type: games list them from the highest down. */
  String first(String type) {
    return receptacles.stream()
        .filter(name -> Call.typeOf(name).equals(type))
        .reduce(type + " 1", (earlier, later) -> later);
  }
}
