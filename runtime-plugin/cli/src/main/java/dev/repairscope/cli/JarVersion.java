package dev.repairscope.cli;

import java.util.Objects;
import picocli.CommandLine.IVersionProvider;

/** Answers {@code --version} with the version that Maven put into the executable jar. */
public final class JarVersion implements IVersionProvider {
  @Override
  public String[] getVersion() {
    String version = JarVersion.class.getPackage().getImplementationVersion();
    return new String[] {"repairscope " + Objects.requireNonNullElse(version, "(not packaged)")};
  }
}
