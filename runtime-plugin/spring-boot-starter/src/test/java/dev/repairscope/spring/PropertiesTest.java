package dev.repairscope.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Approver;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.engine.Engine;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

class PropertiesTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(RepairScopeAutoConfiguration.class));

  @Test
  void aPolicyFileMayBeNamedByPathOrUrl(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("my policy.yaml"), "mode: observe");

    for (String location : List.of(file.toString(), "file:" + file, file.toUri().toString())) {
      runner
          .withPropertyValues("repairscope.policy=" + location)
          .run(context -> assertThat(engine(context).policy().observeOnly()).isTrue());
    }
  }

  @Test
  void aPresetMayBeNamed() {
    runner
        .withPropertyValues("repairscope.policy=cautious")
        .run(context -> assertThat(engine(context).policy().budget().repairCalls()).isEqualTo(2));
  }

  @Test
  void aNamedPolicyThatIsMissingStopsStartUp() {
    runner
        .withPropertyValues("repairscope.policy=classpath:absent.yaml")
        .run(context -> assertThat(context).getFailure().hasMessageContaining("absent.yaml"));
  }

  @Test
  void anUnknownPropertyStopsStartUp() {
    runner
        .withPropertyValues("repairscope.mode=observe")
        .run(
            context ->
                assertThat(context).getFailure().hasStackTraceContaining("repairscope.mode"));
  }

  @Test
  void twoApproversStopStartUp() {
    runner
        .withBean("yes", Approver.class, () -> request -> true)
        .withBean("no", Approver.class, () -> request -> false)
        .run(context -> assertThat(context).getFailure().hasMessageContaining("yes,no"));
  }

  @Test
  void tracesAreOptedInto(@TempDir Path folder) {
    runner.run(
        context ->
            assertThat(engine(context).listeners()).noneMatch(TraceWriter.class::isInstance));
    runner
        .withPropertyValues("repairscope.traces=" + folder)
        .run(
            context ->
                assertThat(engine(context).listeners()).anyMatch(TraceWriter.class::isInstance));
  }

  @Test
  void theApplicationsOwnScopeTakesThePlaceOfOurs() {
    RepairScope own = RepairScope.builder().policy(Policy.preset("thorough")).build();

    runner
        .withBean(RepairScope.class, () -> own)
        .run(context -> assertThat(context).getBean(RepairScope.class).isSameAs(own));
  }

  @Test
  void micrometerIsNotNeeded() {
    runner
        .withClassLoader(new FilteredClassLoader(MeterRegistry.class))
        .run(context -> assertThat(context).hasSingleBean(RepairScope.class));
  }

  private static Engine engine(ApplicationContext context) {
    return Core.of(context.getBean(RepairScope.class)).engine();
  }
}
