package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import dev.repairscope.workflow.Workflow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's Java compiles, its YAML loads, and its links lead somewhere. */
class DocsTest {
  private static final Path ROOT = Path.of(System.getProperty("repairscope.root"));
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\R(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");
  private static final Pattern MEMBER = Pattern.compile("@|(?:interface|class|record) ");
  private static final Pattern WORKFLOW = Pattern.compile("(?m)^steps:");

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"));
        Stream<Path> studies = Files.list(ROOT.resolve("benchmarks"))) {
      return Stream.of(
              Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")), docs, studies)
          .flatMap(Stream::sorted)
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  @Test
  void javaCompiles(@TempDir Path folder) throws IOException {
    String surroundings = Files.readString(Path.of("src/test/resources/snippet.template"));
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
    int options = arguments.size();
    for (Path page : pages()) {
      for (String block : blocks(page, "java")) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + arguments.size();
        String code =
            MEMBER.matcher(block).lookingAt()
                ? block
                : "void run() throws Exception {\n" + block + "}";
        Path source = folder.resolve(name + ".java");
        Files.writeString(source, surroundings.formatted(name, code));
        arguments.add(source.toString());
      }
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));

    assertThat(arguments).hasSizeGreaterThan(options);
    assertThat(exit).as("%s", errors).isZero();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void yamlLoadsWithoutAWarning(Path page) throws IOException {
    for (String block : blocks(page, "yaml")) {
      if (WORKFLOW.matcher(block).find()) {
        assertThat(Workflow.parse(block)).isNotNull();
      } else {
        assertThat(Policy.parse(block).warnings()).as(block).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(prose(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(anchors(target)).as("the headings of %s", target).contains(link.group(2));
      }
    }
  }

  private static List<String> blocks(Path page, String language) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> anchors(Path page) throws IOException {
    return prose(page)
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("[^\\p{L}\\p{N}_ -]", "").strip().replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }
}
