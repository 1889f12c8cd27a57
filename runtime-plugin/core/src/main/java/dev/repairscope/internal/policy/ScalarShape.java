package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.text.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A single value. {@link Shapes} has the usual ones.
 *
 * @param allowed what may be written, for messages
 * @param words the fixed words among that, for "did you mean"
 * @param parser gives nothing for a bad value, or throws {@link BadValue} to say more
 */
public record ScalarShape<T>(
    String allowed,
    List<String> words,
    Function<Scalar, Optional<T>> parser,
    Function<T, Object> writer,
    Map<String, Object> jsonSchema)
    implements Shape<T> {

  /** Why a value is refused, as a clause that follows the value: "which has no unit". */
  public static final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValue(String clause) {
      super(clause);
    }
  }

  @Override
  public T read(YamlNode node, String path) {
    String problem = path + " is " + node.describe();
    String hint = "";
    if (node instanceof Scalar scalar && !node.isNothing()) {
      try {
        Optional<T> value = parser.apply(scalar);
        if (value.isPresent()) {
          return value.get();
        }
      } catch (BadValue e) {
        problem += ", " + e.getMessage();
      }
      hint = Place.didYouMean(scalar.text(), words);
    }
    throw node.place().error(problem + "; allowed: " + allowed + hint);
  }

  /** This shape or a word, such as "none", that lifts an inherited value. */
  public ScalarShape<Optional<T>> or(String word, String... synonyms) {
    List<String> offWords = Stream.concat(Stream.of(word), Stream.of(synonyms)).toList();
    return new ScalarShape<>(
        allowed + ", or " + word,
        Stream.concat(words.stream(), Stream.of(word)).toList(),
        scalar ->
            offWords.contains(Spelling.fold(scalar.text()))
                ? Optional.of(Optional.empty())
                : parser.apply(scalar).flatMap(value -> Optional.of(Optional.of(value))),
        value -> value.map(writer).orElse(word),
        Map.of("anyOf", List.of(jsonSchema, Map.of("enum", offWords))));
  }

  @Override
  public Object write(T value) {
    return writer.apply(value);
  }
}
