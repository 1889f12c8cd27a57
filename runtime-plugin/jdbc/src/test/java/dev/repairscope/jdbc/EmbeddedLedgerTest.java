package dev.repairscope.jdbc;

import static dev.repairscope.jdbc.Entries.started;
import static dev.repairscope.jdbc.Entries.winners;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedLedgerTest extends DurableLedgerContract {
  private static final int KEYS = 150;

  @TempDir Path folder;

  @Override
  Ledger open() {
    return JdbcLedger.embedded(file());
  }

  @Override
  void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file());
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theFileHasTheNameThatWasGivenAndOnlyItsOwnerCanReadIt() throws IOException {
    Path odd = folder.resolve("new folder/a?mode=memory#%41.db");

    JdbcLedger.embedded(odd).claim(started("a"));

    assertThat(odd.getParent().toFile().list()).containsExactly("a?mode=memory#%41.db");
    assertThat(odd).isNotEmptyFile();
    assertThat(Files.getPosixFilePermissions(odd))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void severalLedgersCreateOneFileAtOnce() throws Exception {
    for (int round = 0; round < 10; round++) {
      Path file = folder.resolve(round + ".db");
      assertThat(winners(4, () -> JdbcLedger.embedded(file).claim(started("a")).isEmpty())).isOne();
    }
  }

  @Test
  void twoProcessesNeverWinTheSameKeyAndTheirClaimsOutliveThem() throws Exception {
    Path shared = folder.resolve("shared.db");
    ProcessBuilder claimant =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Claimant.class.getName(),
                shared.toString())
            .redirectError(folder.resolve("errors").toFile());
    List<Process> processes = List.of(claimant.start(), claimant.start());
    for (Process process : processes) {
      assertThat(process.inputReader().readLine()).isEqualTo("ready");
    }
    for (Process process : processes) {
      process.getOutputStream().close();
    }

    List<String> won =
        processes.stream().flatMap(process -> process.inputReader().lines()).toList();

    for (Process process : processes) {
      assertThat(process.waitFor()).isZero();
    }
    assertThat(won).hasSize(KEYS).doesNotHaveDuplicates();
    assertThat(JdbcLedger.embedded(shared).unknown()).hasSize(KEYS);
  }

  /** Prints the keys that it wins, and halts with no chance to tidy up. */
  static final class Claimant {
    public static void main(String[] arguments) throws IOException {
      Ledger ledger = JdbcLedger.embedded(Path.of(arguments[0]));
      System.out.println("ready");
      System.in.readAllBytes();
      for (int key = 0; key < KEYS; key++) {
        if (ledger.claim(started("key-" + key)).isEmpty()) {
          System.out.println(key);
        }
      }
      Runtime.getRuntime().halt(0);
    }

    private Claimant() {}
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "tools: {}\n"})
  void aTextFileIsLeftAsItIs(String text) throws IOException {
    Files.writeString(file(), text);

    assertRefused("not a RepairScope ledger");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE orders (id)",
        "PRAGMA user_version = 3",
        "PRAGMA journal_mode = WAL"
      })
  void anotherProgramsDatabaseIsLeftAsItIs(String sql) throws Exception {
    Files.delete(file());
    execute(sql);

    assertRefused("not a RepairScope ledger");
  }

  @Test
  void aNewerFileIsLeftAsItIs() throws Exception {
    execute("UPDATE repairscope_ledger_version SET version = 2");

    assertRefused("version 2");
  }

  @Test
  void aFileThatIsCutOffOrHasLostAPageIsLeftAsItIs() throws IOException {
    IntStream.range(0, 60).forEach(key -> ledger.claim(started("key-" + key)));
    byte[] whole = Files.readAllBytes(file());
    int page = 4096;
    for (int start = 0; start < whole.length; start += page) {
      Files.write(file(), Arrays.copyOf(whole, start + 50));
      assertRefused("damaged");

      byte[] holed = whole.clone();
      Arrays.fill(holed, start, start + page, (byte) 0);
      Files.write(file(), holed);
      assertRefused("damaged");
    }
  }

  @Test
  void aFileThatIsDeletedInUseIsNotReplacedByAnEmptyOne() throws IOException {
    ledger.claim(started("a"));
    Files.delete(file());

    assertThatThrownBy(() -> ledger.claim(started("a"))).hasMessageContaining(file().toString());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFolderIsRefused() {
    assertThatThrownBy(() -> JdbcLedger.embedded(folder))
        .hasMessageContainingAll(folder.toString(), "Check that it is a file");
  }

  private void assertRefused(String cause) throws IOException {
    byte[] before = Files.readAllBytes(file());

    assertThatThrownBy(this::open)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(file().toString(), cause);
    assertThat(file()).hasBinaryContent(before);
    assertThat(folder.toFile().list()).containsExactly("ledger.db");
  }

  private Path file() {
    return folder.resolve("ledger.db");
  }
}
