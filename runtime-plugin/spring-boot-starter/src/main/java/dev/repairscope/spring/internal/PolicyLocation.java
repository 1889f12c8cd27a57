package dev.repairscope.spring.internal;

import dev.repairscope.Policy;
import dev.repairscope.internal.policy.PolicyLoader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.StringUtils;

/** Finds the policy where Spring Boot would find {@code application.yaml}. */
public final class PolicyLocation {
  private static final Logger LOG = LoggerFactory.getLogger(PolicyLocation.class);
  private static final String CLASSPATH = "classpath:";
  private static final List<String> FOLDERS =
      List.of("config/", "", CLASSPATH + "config/", CLASSPATH);

  private PolicyLocation() {}

  /** Empty only if none is named and none is in the usual places. */
  public static Optional<Policy> load(@Nullable String named) {
    Optional<String> location =
        StringUtils.hasText(named)
            ? Optional.of(named.strip())
            : FOLDERS.stream()
                .flatMap(
                    folder -> Stream.of(folder + "repairscope.yaml", folder + "repairscope.yml"))
                .filter(PolicyLocation::exists)
                .findFirst();
    LOG.info("RepairScope's policy: {}", location.orElse("none, as no repairscope.yaml was found"));
    return location.map(PolicyLocation::read);
  }

  private static boolean exists(String location) {
    return location.startsWith(CLASSPATH)
        ? new ClassPathResource(location.substring(CLASSPATH.length())).exists()
        : Files.exists(Path.of(location));
  }

  private static Policy read(String location) {
    if (PolicyLoader.PRESETS.contains(location)) {
      return Policy.preset(location);
    }
    if (location.startsWith(CLASSPATH)) {
      return Policy.fromClasspath(location);
    }
    return Policy.load(
        location.startsWith("file:/")
            ? Path.of(URI.create(location.replace(" ", "%20")))
            : Path.of(location.replaceFirst("^file:", "")));
  }
}
