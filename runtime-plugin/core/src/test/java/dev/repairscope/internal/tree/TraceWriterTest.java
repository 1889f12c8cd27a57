package dev.repairscope.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.repairscope.RunReport;
import dev.repairscope.internal.failure.Masker;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is written is tested in the command line's module, which can read it back. */
class TraceWriterTest {
  @TempDir Path folder;

  @Test
  void aStuckWriterLosesRunsInsteadOfBlocking() {
    CompletableFuture<String> disk = new CompletableFuture<>();
    RunReport stuck = mock(RunReport.class);
    when(stuck.id()).thenAnswer(call -> disk.join());
    TraceWriter writer = new TraceWriter(folder, true, new Masker(List.of()), Clock.systemUTC());

    IntStream.range(0, TraceWriter.MOST_WAITING + 3).forEach(i -> writer.onRun(stuck));

    assertThat(writer.lost()).isEqualTo(3);
    disk.cancel(false);
    assertThat(writer.flush()).isTrue();
  }
}
