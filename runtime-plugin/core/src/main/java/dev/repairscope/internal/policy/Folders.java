package dev.repairscope.internal.policy;

import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.PolicySource.File;
import dev.repairscope.internal.policy.PolicySource.Resource;
import dev.repairscope.internal.text.Spelling;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a folder of YAML or JSON files that a policy names. It lies beside that policy, on disk or
 * on the class path.
 */
public final class Folders {
  private static final int MAX_FILES = 1_000;
  private static final Pattern DOCUMENT = Pattern.compile("(?i)[^./~#][^/]*\\.(?:ya?ml|json)");

  private Folders() {}

  /**
   * Returns the text of each file by its path, in order. Every refusal is a {@code
   * PolicyException}.
   */
  public static Map<String, String> read(Setting<String> folder) {
    Map<String, String> texts = new LinkedHashMap<>();
    for (PolicySource file : list(folder)) {
      try {
        texts.put(file.name(), file.text());
      } catch (IOException e) {
        throw new PolicyException(new Place(file.name(), 0).say(String.valueOf(e.getMessage())), e);
      }
    }
    return texts;
  }

  /** Where a policy gives this key, in a section whose module is missing. */
  public static Optional<Place> undeclared(PolicyRules rules, String section, String key) {
    return rules.document().settings().stream()
        .filter(setting -> setting.key().equals(UndeclaredShape.key(section)))
        .flatMap(setting -> rules.document().list(UndeclaredShape.key(section)).stream())
        .flatMap(
            written ->
                written instanceof YamlNode.Mapping keys ? keys.entries().stream() : Stream.empty())
        .filter(entry -> Spelling.fold(entry.key()).equals(key))
        .map(YamlNode.Entry::place)
        .findFirst();
  }

  private static List<PolicySource> list(Setting<String> folder) {
    String policy = folder.place().source();
    String name = folder.value();
    try {
      PolicySource source =
          name.startsWith(Resource.PREFIX)
              ? Resource.at(name)
              : (policy.startsWith(Resource.PREFIX)
                      ? Resource.at(policy)
                      : new File(Path.of(policy)))
                  .sibling(name);
      List<String> files =
          (source instanceof Resource resource
                  ? namesIn(resource)
                  : namesIn(((File) source).path()))
              .stream().filter(DOCUMENT.asMatchPredicate()).sorted().toList();
      if (files.isEmpty() || files.size() > MAX_FILES) {
        throw new IOException(
            "it has " + files.size() + " .yaml or .json files; allowed: 1 to " + MAX_FILES);
      }
      return files.stream()
          .<PolicySource>map(
              file ->
                  source instanceof File on
                      ? new File(on.path().resolve(file))
                      : Resource.at(source.name() + "/" + file))
          .toList();
    } catch (IOException | InvalidPathException | URISyntaxException e) {
      throw new PolicyException(
          folder.place().say("cannot read the folder " + Place.quote(name) + ": " + e.getMessage()),
          e);
    }
  }

  private static List<String> namesIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("there is no folder " + folder.toAbsolutePath());
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> String.valueOf(file.getFileName())).toList();
    }
  }

  private static List<String> namesIn(Resource folder) throws IOException, URISyntaxException {
    URL found = folder.url();
    if (found.getProtocol().equals("file")) {
      return namesIn(Path.of(found.toURI()));
    }
    if (!(found.openConnection() instanceof JarURLConnection connection)) {
      throw new IOException("the class path cannot list " + found);
    }
    connection.setUseCaches(false);
    String prefix = connection.getEntryName().replaceFirst("/?$", "/");
    try (JarFile jar = connection.getJarFile()) {
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith(prefix))
          .map(name -> name.substring(prefix.length()))
          .toList();
    }
  }
}
