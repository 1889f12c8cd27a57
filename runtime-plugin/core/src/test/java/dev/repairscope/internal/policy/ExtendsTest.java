package dev.repairscope.internal.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Effect;
import dev.repairscope.PolicyException;
import dev.repairscope.internal.text.BoundedPattern;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtendsTest {
  @TempDir Path folder;

  @Test
  void aChildOverridesKeyByKeyAndKeepsItsParentsMasks() throws IOException {
    write("base.yaml", "extends: Cautious\nmask: a\ntools: {pay: {effect: write, timeout: 1s}}");
    Path child =
        write("app/p.yaml", "extends: ..\\base.yaml\nmask: b\ntools: {pay: {timeout: 2s}}");

    PolicyRules rules = PolicyLoader.load(child);

    assertThat(rules.budget()).isEqualTo(PolicyLoader.preset("cautious").budget());
    assertThat(rules.masks()).map(BoundedPattern::pattern).containsExactly("a", "b");
    assertThat(rules.forTool("pay", null, null).effectDeclared()).isTrue();
    assertThat(rules.forTool("pay", null, null).timeout()).hasSeconds(2);
  }

  @Test
  void laterEntriesWinButTheirSharedBaseUndoesNothing() throws IOException {
    write("base.yaml", "defaults: {timeout: 1s, frozen: id}\nprotect: a");
    write("slow.yaml", "extends: base.yaml\ndefaults: {timeout: 9s}\nprotect: b");
    write("other.yaml", "extends: base.yaml\ntools: {write_file: {effect: write, frozen: path}}");

    PolicyRules rules =
        PolicyLoader.load(
            write("p.yaml", "extends: [cautious, slow.yaml, mcp-filesystem, other.yaml]"));

    ToolPolicy tool = rules.forTool("write_file", null, null);
    assertThat(rules.budget()).isEqualTo(PolicyLoader.preset("cautious").budget());
    assertThat(tool.timeout()).hasSeconds(9);
    assertThat(tool.effect()).isEqualTo(Effect.WRITE);
    assertThat(tool.frozen()).containsExactly("id", "path");
    assertThat(tool.scope().protect()).map(ResourceGlob::text).containsExactly("a", "b");
    assertThat(PolicyLoader.parse("extends: [cautious, balanced]").budget())
        .isEqualTo(PolicyLoader.preset("balanced").budget());
  }

  @Test
  void listsThatMultiplyAreRefusedQuickly() throws IOException {
    for (int i = 0; i < 10; i++) {
      write(i + ".yaml", "extends: [" + ((i + 1) + ".yaml, ").repeat(9) + "balanced]");
    }
    write("10.yaml", "");

    assertRefused(folder.resolve("0.yaml"), "more than 100 files");
  }

  @Test
  void aCycleIsNamedHoweverItsPathsAreSpelt() throws IOException {
    Path first = write("a.yaml", "extends: b.yaml");
    write("b.yaml", "\nextends: ./a.yaml");

    assertRefused(first, "b.yaml:2: extends forms a cycle", "a.yaml -> ");
  }

  @Test
  void aChainPastTheLimitIsRefused() throws IOException {
    for (int i = 0; i <= PolicyLoader.MAX_CHAIN; i++) {
      write(i + ".yaml", i < PolicyLoader.MAX_CHAIN ? "extends: " + (i + 1) + ".yaml" : "");
    }

    assertThat(PolicyLoader.load(folder.resolve("1.yaml")).budget().repairCalls()).isEqualTo(5);
    assertRefused(folder.resolve("0.yaml"), "limit of 16 files");
  }

  @Test
  void whatCannotBeReadIsNamedWithTheNearestThatCan() throws IOException {
    write("base.yaml", "\nmode: loud");

    assertRefused(write("p.yaml", "extends: cautius"), "p.yaml:1: ", "did you mean \"cautious\"?");
    assertRefused(write("p.yaml", "extends: base.yml"), "no such file", "mean \"base.yaml\"?");
    assertRefused(write("p.yaml", "extends: base.yaml"), "base.yaml:2: mode");
    assertRefused(folder.resolve("bsae.yaml"), "bsae.yaml: no such file", "mean \"base.yaml\"?");
    assertRefused(folder, "a folder");
    assertRefused(write("p.yaml", "PK\u0003\u0004\0\0"), "not UTF-8 text");
    assertRefused(write("p.yaml", "#".repeat(YamlReader.MAX_BYTES + 1)), "larger than the limit");
    assertThatThrownBy(() -> PolicyLoader.preset("thorow"))
        .hasMessageContaining("allowed: cautious");
  }

  @Test
  void aPolicyInAJarExtendsItsNeighbours() throws IOException {
    Path jar = folder.resolve("app.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("app/"));
      out.putNextEntry(new JarEntry("app/repair.yaml"));
      out.write("extends: ../base.yaml".getBytes(UTF_8));
      out.putNextEntry(new JarEntry("base.yaml"));
      out.write("defaults: {effect: read}".getBytes(UTF_8));
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader application = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      Thread.currentThread().setContextClassLoader(application);

      assertThat(PolicyLoader.fromClasspath("/app/repair.yaml").forTool("a", null, null).effect())
          .isEqualTo(Effect.READ);
      assertThat(Policies.tool("extends: classpath:base.yaml", "a").effect())
          .isEqualTo(Effect.READ);
      assertThatThrownBy(() -> PolicyLoader.fromClasspath("app")).hasMessageContaining("a folder");
      assertThatThrownBy(() -> PolicyLoader.fromClasspath("x.yaml"))
          .hasMessage("classpath:x.yaml: no such resource on the class path");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static void assertRefused(Path file, String... parts) {
    assertThatThrownBy(() -> PolicyLoader.load(file))
        .isInstanceOf(PolicyException.class)
        .hasMessageContainingAll(parts);
  }
}
