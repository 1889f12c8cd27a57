package dev.repairscope.agentic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.agentic.agent.ErrorRecoveryResult;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.agentic.internal.ContextHook;
import dev.repairscope.agentic.internal.Coverage;
import dev.repairscope.testing.ScriptedModel;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs small programs on other class paths. The build copies the older jars into place. */
class ClassPathTest {
  @Test
  void aWorkflowIsRepairedAsOneRunOnTheReleaseOfTheAgenticLibrary() throws Exception {
    assertThat(run(Workflow.class, older("1.19.0"))).isEqualTo("[search, search, book 2] in 1 run");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.11.0", "1.12.2"})
  void aReleaseThatIsTooOldStopsStartUpWithTheRemedy(String version) throws Exception {
    for (Class<? extends Supplier<String>> program : List.of(Covered.class, Hooked.class)) {
      assertThatThrownBy(() -> run(program, older(version)))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("1.14.1 to 1.24. Use one of those");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.11.0", "1.19.0"})
  void theIdleHookLeavesAnOlderLangChain4jWorking(String version) throws Exception {
    assertThat(run(Stock.class, older(version))).isEqualTo("done");
  }

  @Test
  void theHookWorksWithoutTheAgenticLibrary() throws Exception {
    List<Path> without =
        classPath().stream()
            .filter(entry -> !entry.toString().contains("langchain4j-agentic"))
            .toList();

    assertThat(run(Hooked.class, without)).isEqualTo("done");
  }

  @Test
  void anotherLibrarysFactoryKeepsItsPlace(@TempDir Path folder) throws Exception {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve(AiServiceContextFactory.class.getName()), Rival.class.getName());

    assertThat(run(ContextMaker.class, classPath(folder))).startsWith(Rival.class.getName());
    assertThatThrownBy(() -> run(Hooked.class, classPath(folder)))
        .hasMessageContainingAll(Rival.class.getName(), "scope.wrap");
  }

  public interface Assistant {
    String chat(String text);
  }

  public static final class Stock implements Supplier<String> {
    @Override
    public String get() {
      return AiServices.builder(Assistant.class).chatModel(new ScriptedModel()).build().chat("Hi");
    }
  }

  public static final class Covered implements Supplier<String> {
    @Override
    public String get() {
      RepairScope scope = RepairScope.builder().policy(Policy.preset("cautious")).build();
      return scope.aiServices(Assistant.class).chatModel(new ScriptedModel()).build().chat("Hi");
    }
  }

  public static final class Hooked implements Supplier<String> {
    @Override
    public String get() {
      try (Coverage coverage = Coverage.open(RepairScope::defaults)) {
        return coverage.during(new Stock(), context -> {});
      }
    }
  }

  public static final class Workflow implements Supplier<String> {
    @Override
    public String get() {
      Travel travel = new Travel();
      ScriptedModel model =
          new ScriptedModel()
              .calls("search", "{}")
              .calls("book", "{`seats`: 2,}")
              .responds(
                  request -> {
                    throw new IllegalStateException("model down");
                  })
              .calls("book", "{`seats`: 2}");
      AgenticRepair.Installation installed = AgenticRepair.install(travel.scope("version: 1"));
      try (installed) {
        AgenticServices.sequenceBuilder()
            .subAgents(travel.clerk("booker", model).build())
            .listener(AgenticRepair.oneRun())
            .errorHandler(error -> ErrorRecoveryResult.retry())
            .build()
            .invoke(Map.of("request", "Oslo"));
      }
      return travel.ran + " in " + travel.reports.size() + " run";
    }
  }

  public static final class ContextMaker implements Supplier<String> {
    @Override
    public String get() {
      return new ContextHook().create(Assistant.class).getClass().getName();
    }
  }

  public static final class Rival implements AiServiceContextFactory {
    @Override
    public AiServiceContext create(Class<?> type) {
      return new AiServiceContext(type) {};
    }
  }

  private static List<Path> older(String version) {
    return classPath(jar("langchain4j", version), jar("langchain4j-core", version));
  }

  private static Path jar(String artifact, String version) {
    return Path.of("target", "older", artifact + "-" + version + ".jar");
  }

  /** The tests' own class path, where an older jar takes the place of its namesake. */
  private static List<Path> classPath(Path... first) {
    List<String> replaced = Stream.of(first).map(ClassPathTest::artifactOf).toList();
    return Stream.concat(
            Stream.of(first),
            Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> !replaced.contains(artifactOf(entry))))
        .toList();
  }

  private static String artifactOf(Path entry) {
    return entry.getFileName().toString().replaceFirst("-\\d.*", "");
  }

  private static String run(Class<? extends Supplier<String>> program, List<Path> classPath)
      throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    Thread thread = Thread.currentThread();
    ClassLoader ours = thread.getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      thread.setContextClassLoader(loader);
      Object instance = loader.loadClass(program.getName()).getConstructor().newInstance();
      return (String) ((Supplier<?>) instance).get();
    } finally {
      thread.setContextClassLoader(ours);
    }
  }
}
