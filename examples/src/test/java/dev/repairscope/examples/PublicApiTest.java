package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the public signatures of every module to the listing, so that each change to them is a
 * decision.
 */
class PublicApiTest {
  private static final Pattern NOT_API = Pattern.compile("\\.(internal|examples|testing)\\b");
  private static final Set<String> OF_EVERY_TYPE =
      Set.of("equals", "hashCode", "toString", "values", "valueOf");

  private static final List<Class<?>> TYPES =
      new ClassFileImporter()
              .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
              .importPackages("dev.repairscope")
              .stream()
              .filter(type -> !NOT_API.matcher(type.getPackageName()).find())
              .<Class<?>>map(JavaClass::reflect)
              .filter(PublicApiTest::isVisible)
              .sorted(Comparator.comparing(Class::getName))
              .toList();

  @Test
  void theSignaturesAreThoseListed() throws IOException {
    List<String> actual = signatures();
    Files.write(Path.of("target/api.txt"), actual);
    List<String> listed = Files.readAllLines(Path.of("src/test/resources/api.txt"));

    assertThat(without(listed, actual))
        .as(
            "removed or changed; if the user docs show it, keep it or put an upgrade step in CHANGELOG.md")
        .isEmpty();
    assertThat(without(actual, listed))
        .as("new; if that is meant, copy target/api.txt to src/test/resources")
        .isEmpty();
  }

  @Test
  void noSignatureNamesAnInternalType() {
    // Our other modules reach a scope through this base class, which has no public members.
    assertThat(signatures())
        .filteredOn(signature -> !signature.endsWith("CoreOwner"))
        .noneMatch(signature -> signature.contains(".internal."));
  }

  private static List<String> signatures() {
    List<String> lines = new ArrayList<>();
    for (Class<?> type : TYPES) {
      // Only newer JDKs print this modifier.
      lines.add(type.toGenericString().replaceAll(" (non-)?sealed ", " "));
      Stream.concat(
              Stream.ofNullable(type.getGenericSuperclass()),
              Stream.of(type.getGenericInterfaces()))
          .map(Type::getTypeName)
          .filter(parent -> !parent.matches("java\\.lang\\.(Object|Record|Enum<.*)"))
          .forEach(parent -> lines.add("  " + type.getName() + " is a " + parent));
      Stream.<Member[]>of(
              type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
          .flatMap(Stream::of)
          .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
          .filter(member -> !OF_EVERY_TYPE.contains(member.getName()) || !isGenerated(type))
          .map(member -> "  " + signature(member))
          .sorted()
          .forEach(lines::add);
    }
    return lines;
  }

  private static String signature(Member member) {
    String whole =
        member instanceof Field field
            ? field.toGenericString()
            : ((Executable) member).toGenericString();
    return whole.replace(" synchronized ", " ");
  }

  private static boolean isGenerated(Class<?> type) {
    return type.isRecord() || type.isEnum();
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }

  private static List<String> without(List<String> all, List<String> others) {
    return all.stream().filter(line -> !others.contains(line)).toList();
  }
}
