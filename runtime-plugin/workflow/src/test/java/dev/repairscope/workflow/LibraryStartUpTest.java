package dev.repairscope.workflow;

import static dev.repairscope.workflow.Store.FULFIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.DropIn.Mode;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryStartUpTest {
  @TempDir Path folder;
  private final Store store = new Store();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      name: fulfil    | name: Unlock    | order.yaml:1: the service already has a tool named
      name: fulfil    | name: other     | other.yaml:1: the name "other" is taken at
      name: fulfil    | name: Send it   | order.yaml:1: "Send it" cannot name a tool
      call: ship      | call: other     | order.yaml:8: There is no tool named "other"
      as: order       | ass: order      | order.yaml:6: unknown key
      input.orderId   | input.id        | order.yaml:6: input has no "id"
      type: string    | type: text      | order.yaml:4: type is "text"
      """)
  void aBrokenLibraryStopsStartUpWithItsFileAndLine(String right, String wrong, String message)
      throws IOException {
    DropIn agent =
        new DropIn(folder, store)
            .saving("order.yaml", FULFIL.replace(right, wrong))
            .saving("other.yaml", "steps: {call: notify, args: {text: hi}}")
            .saving("README.md", "Not a workflow");

    assertThatThrownBy(() -> agent.under("").service(DropIn.Blocking.class, Mode.BLOCKING))
        .hasMessageContaining(message);
  }

  @Test
  void aMissingFolderStopsStartUp() {
    assertThatThrownBy(() -> new DropIn(folder, store).under(""))
        .hasMessageContainingAll("policy.yaml:1", "there is no folder");
  }

  @Test
  void aServiceWithNoneOfItsToolsDoesNotOfferIt() throws IOException {
    DropIn agent = new DropIn(folder, new Disk()).saving("order.yaml", FULFIL).under("");

    agent.chat("Hello");

    assertThat(agent.model.lastRequest().toolSpecifications())
        .extracting(ToolSpecification::name)
        .contains("readFile")
        .doesNotContain("fulfil");
  }

  @Test
  void aLibraryInAJarRunsOnTheToolsOfAProvider() throws IOException {
    Path jar = folder.resolve("app.jar");
    try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
      Files.writeString(
          Files.createDirectories(zip.getPath("app/flows")).resolve("hello.yml"),
          "steps: {call: greet}");
      Files.writeString(zip.getPath("app/policy.yaml"), "workflow: {library: flows}");
    }
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    RepairScope scope;
    try (URLClassLoader application = new URLClassLoader(new URL[] {jar.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(application);
      scope = RepairScope.builder().policy(Policy.fromClasspath("app/policy.yaml")).build();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
    ScriptedModel model = new ScriptedModel().calls("hello", "{}");

    scope
        .aiServices(DropIn.Blocking.class)
        .chatModel(model)
        .chatMemoryProvider(user -> MessageWindowChatMemory.withMaxMessages(9))
        .toolProvider(
            request ->
                new ToolProviderResult(
                    Map.of(
                        ToolSpecification.builder().name("greet").build(),
                        (call, user) -> "Hello, " + user)))
        .build()
        .chat("bob", "Hi");

    assertThat(model.lastRequest().messages().toString()).contains("Hello, bob");
  }
}
