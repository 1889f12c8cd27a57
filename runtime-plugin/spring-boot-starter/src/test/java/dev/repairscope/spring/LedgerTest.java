package dev.repairscope.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.RepairScope;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.jdbc.JdbcLedger;
import dev.repairscope.spring.internal.LedgerChoice;
import dev.repairscope.testing.Postgres;
import java.nio.file.Path;
import java.time.Instant;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

@ExtendWith(OutputCaptureExtension.class)
class LedgerTest {
  private static final Entry INTENT =
      new Entry(
          "a",
          "1",
          Ledger.State.STARTED,
          "",
          new ToolCall("pay", "{}"),
          true,
          "",
          "",
          Instant.EPOCH,
          "",
          false);

  @RegisterExtension final Postgres postgres = new Postgres();

  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(RepairScopeAutoConfiguration.class));

  @ParameterizedTest
  @CsvSource({"true, false", "false, false", "true, true", "false, true"})
  void aClaimNeitherCommitsTheCallersTransactionNorIsErasedByItsRollback(
      boolean autoCommit, boolean lazy) {
    postgres.execute("CREATE TABLE orders (id INTEGER)");
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl(postgres.url());
      pool.setAutoCommit(autoCommit);
      DataSource shared =
          new TransactionAwareDataSourceProxy(
              lazy ? new LazyConnectionDataSourceProxy(pool) : pool);
      JdbcTemplate orders = new JdbcTemplate(shared);

      runner
          .withBean(DataSource.class, () -> shared)
          .run(
              context ->
                  new TransactionTemplate(new DataSourceTransactionManager(shared))
                      .executeWithoutResult(
                          transaction -> {
                            orders.update("INSERT INTO orders VALUES (1)");
                            ledger(context).claim(INTENT);
                            transaction.setRollbackOnly();
                          }));

      assertThat(orders.queryForList("SELECT id FROM orders")).isEmpty();
      assertThat(JdbcLedger.of(postgres.dataSource()).unknown()).containsExactly(INTENT);
    }
  }

  @Test
  void aLedgerBeanComesBeforeTheDatabase(@TempDir Path folder) {
    Ledger own = JdbcLedger.embedded(folder.resolve("ledger.db"));

    runner
        .withBean(Ledger.class, () -> own)
        .withBean(DataSource.class, LedgerTest::h2)
        .run(context -> assertThat(ledger(context)).isSameAs(own));
  }

  @Test
  void aDatabaseThatIsDownDoesNotStopStartUpAndIsUsedOnceItIsUp() {
    DriverManagerDataSource source = new DriverManagerDataSource("jdbc:unreachable:");

    runner
        .withBean(DataSource.class, () -> source)
        .run(
            context -> {
              assertThatThrownBy(() -> ledger(context).claim(INTENT))
                  .hasMessageContaining("Check that it is up");
              source.setUrl(postgres.url());
              assertThat(ledger(context).claim(INTENT)).isEmpty();
            });
  }

  @Test
  void aDatabaseThatIsNotPostgresTakesNoClaim() {
    runner
        .withBean(DataSource.class, LedgerTest::h2)
        .run(
            context ->
                assertThatThrownBy(() -> ledger(context).claim(INTENT))
                    .hasMessageContainingAll("it is H2, not PostgreSQL", "Ledger bean"));
  }

  @Test
  void twoDataSourcesStopStartUp() {
    runner
        .withBean("one", DataSource.class, LedgerTest::h2)
        .withBean("two", DataSource.class, LedgerTest::h2)
        .run(context -> assertThat(context).getFailure().hasMessageContaining("@Primary"));
  }

  @Test
  void theModuleWithoutADataSourceIsWarnedOf(CapturedOutput output) {
    LoggingSystem.get(getClass().getClassLoader())
        .setLogLevel(LedgerChoice.class.getName(), LogLevel.WARN);

    runner.run(context -> assertThat(ledger(context)).isInstanceOf(MemoryLedger.class));

    assertThat(output).contains("the ledger is in memory");
  }

  @Test
  void withoutTheModuleTheDatabaseIsLeftAlone() {
    runner
        .withClassLoader(new FilteredClassLoader(JdbcLedger.class))
        .withBean(DataSource.class, LedgerTest::h2)
        .run(context -> assertThat(ledger(context)).isInstanceOf(MemoryLedger.class));
  }

  private static DataSource h2() {
    return new DriverManagerDataSource("jdbc:h2:mem:");
  }

  private static Ledger ledger(ApplicationContext context) {
    return context.getBean(RepairScope.class).ledger();
  }
}
