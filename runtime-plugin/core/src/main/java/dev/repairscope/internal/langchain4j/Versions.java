package dev.repairscope.internal.langchain4j;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The LangChain4j versions that the seam fits. Its internal API changes between minor releases, in
 * behaviour too, so linking is not proof enough. Names none of its types, so as to load beside any.
 */
public final class Versions {
  private static final String SERIES = "1.24.";
  private static final List<String> ARTIFACTS = List.of("langchain4j", "langchain4j-core");

  private Versions() {}

  /** A jar that was repackaged without its version passes, and is left to the seam's own checks. */
  public static void requireSupported() {
    for (String artifact : ARTIFACTS) {
      versionOf(artifact).ifPresent(version -> requireSupported(artifact, version));
    }
  }

  static void requireSupported(String artifact, String version) {
    if (!version.startsWith(SERIES)) {
      throw misfit(artifact + " is " + version, null);
    }
  }

  static IllegalStateException misfit(String detail, @Nullable Throwable cause) {
    return new IllegalStateException(
        """
        This RepairScope works with LangChain4j %1$sx and does not fit the one on the class path \
        (%2$s). Set langchain4j and langchain4j-core to %1$s0 in your build's dependency \
        management, or use a release of RepairScope that supports yours."""
            .formatted(SERIES, detail),
        cause);
  }

  private static Optional<String> versionOf(String artifact) {
    String path = "/META-INF/maven/dev.langchain4j/" + artifact + "/pom.properties";
    try (InputStream in = Versions.class.getResourceAsStream(path)) {
      Properties properties = new Properties();
      if (in != null) {
        properties.load(in);
      }
      return Optional.ofNullable(properties.getProperty("version"));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
