package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.quote;

import dev.repairscope.ErrorEstimator;
import dev.repairscope.internal.policy.PolicySource.File;
import dev.repairscope.internal.policy.PolicySource.Resource;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The policy's {@code world-model}: a file that an optional module turns into an estimator. */
public final class WorldModelSetting {
  static final Key<Optional<String>> KEY =
      new Key<>(
          "world-model",
          Shapes.text("one path", ".+").or("none"),
          "A trained model that estimates each step's error for FULL's region.");

  /** The service that the module provides. */
  public interface Parser {
    /** Reads a model file's text. An exception's message leaves the file's name to the caller. */
    ErrorEstimator parse(String text) throws IOException;
  }

  private WorldModelSetting() {}

  /**
   * The estimator that the policy names, if it names one.
   *
   * @throws dev.repairscope.PolicyException if the module is missing or the file is no good
   */
  public static Optional<ErrorEstimator> load(PolicyRules rules) {
    return rules
        .document()
        .setting(KEY)
        .flatMap(setting -> setting.value().map(name -> load(name, setting.place())));
  }

  private static ErrorEstimator load(String name, Place place) {
    Parser parser =
        ServiceLoader.load(Parser.class)
            .findFirst()
            .or(() -> ServiceLoader.load(Parser.class, Parser.class.getClassLoader()).findFirst())
            .orElseThrow(
                () ->
                    place.error(
                        "world-model needs dev.repairscope:repairscope-world-model on the class"
                            + " path; add that dependency, or remove the key"));
    try {
      return parser.parse(
          name.startsWith(Resource.PREFIX)
              ? Resource.at(name).text()
              : new File(Path.of(name)).text());
    } catch (IOException e) {
      throw place.error("cannot load the world-model " + name + ": " + e.getMessage());
    }
  }

  /** Resolves the path from the policy that wrote it, so that it survives {@code extends}. */
  static Section anchored(Section own, PolicySource source) {
    String name = own.find(KEY).flatMap(value -> value).orElse(Resource.PREFIX);
    if (name.startsWith(Resource.PREFIX)) {
      return own;
    }
    Place place = own.setting(KEY).orElseThrow().place();
    try {
      PolicySource model = source.sibling(name);
      String whole =
          model instanceof File file ? file.path().toAbsolutePath().toString() : model.name();
      return own.overlaid(
          new Section(List.of(new Setting<>(KEY, Optional.of(whole), place)), own.place()));
    } catch (InvalidPathException e) {
      throw place.error("world-model is " + quote(name) + ", which is not a path");
    }
  }
}
