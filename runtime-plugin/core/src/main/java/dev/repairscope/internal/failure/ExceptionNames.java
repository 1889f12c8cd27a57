package dev.repairscope.internal.failure;

import dev.repairscope.internal.text.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares the class name in a failure rule with what a tool threw. */
final class ExceptionNames {
  /** Where a simple name that resembles a thrown class may belong to a class of its own. */
  private static final List<String> JDK_PACKAGES =
      List.of("java.lang.", "java.io.", "java.net.", "java.sql.", "java.util.", "javax.net.ssl.");

  private static final int MOST_TYPOS = 3;

  private final Throwable error;

  /** The classes of all causes with their superclasses, by binary name. */
  private final List<String> thrown;

  ExceptionNames(Throwable error) {
    this.error = error;
    this.thrown = RecordedError.classNames(error);
  }

  boolean include(String name) {
    String dotted = name.replace('$', '.');
    return thrown.stream()
        .map(type -> type.replace('$', '.'))
        .anyMatch(type -> type.equals(dotted) || isEndOf(type, dotted));
  }

  /** The thrown class of which this name seems to be a misspelling. */
  Optional<String> misspeltAs(String name) {
    return thrown.stream()
        .filter(type -> resembles(simple(name), simple(type)))
        .filter(type -> !existsNear(name, type))
        .findFirst();
  }

  /** Whether the name has a package, and yet no such class can be found. */
  boolean isMissing(String name) {
    // A replay runs without the application's classes.
    return hasPackage(name) && !(error instanceof RecordedError) && !exists(name);
  }

  private static boolean isEndOf(String type, String name) {
    return !hasPackage(name) && type.endsWith("." + name);
  }

  private static boolean hasPackage(String name) {
    return name.contains(".") && Character.isLowerCase(name.charAt(0));
  }

  private static boolean resembles(String written, String real) {
    String stem = stem(real);
    int typos = Math.max(1, Math.min(MOST_TYPOS, stem.length() / 4));
    return Spelling.distance(Spelling.fold(written), Spelling.fold(real)) <= typos
        || (stem.length() > MOST_TYPOS && Spelling.distance(stem(written), stem) <= typos);
  }

  private static String stem(String simpleName) {
    return Spelling.fold(simpleName).replaceFirst("(exception|error)$", "");
  }

  private static String simple(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }

  private boolean existsNear(String name, String type) {
    if (hasPackage(name)) {
      return exists(name);
    }
    String beside = type.substring(0, type.length() - simple(type).length());
    return exists(beside + simple(name))
        || JDK_PACKAGES.stream().anyMatch(jdk -> exists(jdk + name));
  }

  private boolean exists(String name) {
    // A nested class is written with dots, but is stored under a name with dollar signs.
    String file = name.replaceAll("(?<=\\b[A-Z]\\w{0,200})\\.", "\\$").replace('.', '/') + ".class";
    return Stream.concat(
            Causes.of(error).map(cause -> cause.getClass().getClassLoader()),
            Stream.of(
                Thread.currentThread().getContextClassLoader(),
                ExceptionNames.class.getClassLoader()))
        .anyMatch(loader -> loader != null && loader.getResource(file) != null);
  }
}
