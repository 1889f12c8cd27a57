package dev.repairscope.spring.internal;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.JdbcLedger;
import java.util.Optional;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Chooses the ledger of an application: its own bean, or else its database if it asks for that. */
public final class LedgerChoice {
  private static final Logger LOG = LoggerFactory.getLogger(LedgerChoice.class);

  private LedgerChoice() {}

  /** Returns empty for the default ledger, which is in memory. */
  public static Optional<Ledger> of(ConfigurableListableBeanFactory beans) {
    Ledger own = beans.getBeanProvider(Ledger.class).getIfAvailable();
    if (own != null
        || !ClassUtils.isPresent("dev.repairscope.jdbc.JdbcLedger", beans.getBeanClassLoader())) {
      return Optional.ofNullable(own);
    }
    DataSource source;
    try {
      source = beans.getBeanProvider(DataSource.class).getIfAvailable();
    } catch (NoUniqueBeanDefinitionException e) {
      throw new IllegalStateException(
          "RepairScope cannot tell which DataSource is to hold its ledger. Mark one @Primary, or"
              + " declare a Ledger bean that returns JdbcLedger.of(dataSource).",
          e);
    }
    if (source == null) {
      LOG.warn(
          "repairscope-jdbc is present but there is no DataSource, so the ledger is in memory and a"
              + " restart forgets it. Configure PostgreSQL, or declare a Ledger bean that returns"
              + " JdbcLedger.embedded(path).");
      return Optional.empty();
    }
    return Optional.of(OnDatabase.ledger(source));
  }

  /** A class of its own, so that the optional module is loaded only where it is present. */
  private static final class OnDatabase {
    static Ledger ledger(DataSource source) {
      return JdbcLedger.of(source);
    }
  }
}
