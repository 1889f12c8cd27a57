package dev.repairscope.benchmarks.models;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@code benchmarks/local-model} with a {@code llama-server} that prints its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LocalModelScriptTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "my model.gguf | 0 | <--model><my model.gguf><--alias><my model><--host><127.0.0.1>",
        "Owner/Model-GGUF:Q4_K_M | 0 | <--hf-repo><Owner/Model-GGUF:Q4_K_M>",
        "models/missing.gguf | 2 | models/missing.gguf is neither a file nor a name",
        "--threads | 2 | Usage:"
      })
  void servesOnLoopbackOrSaysWhyNot(String model, int exit, String output) throws Exception {
    Files.createFile(folder.resolve("my model.gguf"));
    Path server =
        Files.writeString(folder.resolve("llama-server"), "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
    assertThat(server.toFile().setExecutable(true)).isTrue();
    Path script = Path.of(System.getProperty("repairscope.root"), "benchmarks", "local-model");
    ProcessBuilder builder =
        new ProcessBuilder(script.toString(), model)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().compute("PATH", (name, path) -> folder + File.pathSeparator + path);

    Process process = builder.start();

    assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains(output);
    assertThat(process.waitFor()).isEqualTo(exit);
  }
}
