package dev.repairscope.internal.policy;

import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Somewhere that a policy's text is kept. */
sealed interface PolicySource {
  /** What messages call it. */
  String name();

  String text() throws IOException;

  /** The source that a relative path in this one means. */
  PolicySource sibling(String path);

  /** Equal for two ways to the same text. */
  default String identity() throws IOException {
    return name();
  }

  /** Names beside this one, for "did you mean". */
  default List<String> neighbours() {
    return List.of();
  }

  record File(Path path) implements PolicySource {
    @Override
    public String name() {
      return path.toString();
    }

    @Override
    public String text() throws IOException {
      return TextFiles.read(path, YamlReader.MAX_BYTES);
    }

    @Override
    public PolicySource sibling(String other) {
      return new File(path.resolveSibling(other.replace('\\', '/')));
    }

    @Override
    public String identity() throws IOException {
      // A pipe, such as /dev/stdin, has no real path.
      return (Files.isRegularFile(path) ? path.toRealPath() : path).toString();
    }

    @Override
    public List<String> neighbours() {
      Path folder = path.toAbsolutePath().getParent();
      if (folder == null || Files.exists(path)) {
        return List.of();
      }
      try (Stream<Path> files = Files.list(folder)) {
        return files.limit(1_000).map(file -> String.valueOf(file.getFileName())).sorted().toList();
      } catch (IOException unlistable) {
        return List.of();
      }
    }
  }

  record Resource(String name, String path) implements PolicySource {
    static final String PREFIX = "classpath:";

    /** Class loaders take no leading slash, and inside a jar no "..". */
    static Resource at(String written) {
      Deque<String> parts = new ArrayDeque<>();
      for (String part : written.replaceFirst("^" + PREFIX, "").split("[/\\\\]", -1)) {
        if (part.equals("..")) {
          parts.pollLast();
        } else if (!part.isEmpty() && !part.equals(".")) {
          parts.add(part);
        }
      }
      String path = String.join("/", parts);
      return new Resource(PREFIX + path, path);
    }

    static Resource preset(String name) {
      return new Resource("preset " + name, "dev/repairscope/policies/" + name + ".yaml");
    }

    URL url() throws IOException {
      ClassLoader application = Thread.currentThread().getContextClassLoader();
      URL found = application == null ? null : application.getResource(path);
      found = found != null ? found : Resource.class.getResource("/" + path);
      if (found == null || path.isEmpty()) {
        throw new IOException("no such resource on the class path");
      }
      return found;
    }

    @Override
    public String text() throws IOException {
      URLConnection connection = url().openConnection();
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        // A jar's folder reads as an empty file, which would be a valid policy.
        if (connection instanceof JarURLConnection jar && jar.getJarEntry().isDirectory()) {
          throw new IOException("this is a folder, not a file");
        }
        return TextFiles.read(in, YamlReader.MAX_BYTES);
      }
    }

    @Override
    public PolicySource sibling(String other) {
      return at(other.startsWith("/") ? other : path + "/../" + other);
    }
  }
}
