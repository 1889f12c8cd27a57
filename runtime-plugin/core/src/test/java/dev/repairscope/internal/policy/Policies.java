package dev.repairscope.internal.policy;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.repairscope.PolicyException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** What the policy tests share. */
final class Policies {
  private Policies() {}

  static ToolPolicy tool(String yaml, String name) {
    return PolicyLoader.parse(yaml).forTool(name, null, null);
  }

  /** All that a policy means, without where it was written. */
  static String meaning(PolicyRules rules) {
    return PolicyKeys.POLICY.write(rules.document()).toString();
  }

  static String refusal(String yaml) {
    PolicyException e = catchThrowableOfType(PolicyException.class, () -> PolicyLoader.parse(yaml));
    return Objects.requireNonNull(e, "the policy was accepted").getMessage();
  }

  static String projectFile(String path) {
    try {
      return Files.readString(Path.of(System.getProperty("repairscope.root"), path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String reference() {
    return projectFile("policies/reference.yaml");
  }
}
