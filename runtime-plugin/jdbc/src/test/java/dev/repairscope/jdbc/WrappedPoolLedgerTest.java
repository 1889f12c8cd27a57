package dev.repairscope.jdbc;

import java.lang.reflect.Proxy;
import javax.sql.DataSource;

/** The same contract, on a data source of which nothing is known, so that other threads use it. */
class WrappedPoolLedgerTest extends StrictPoolLedgerTest {
  @Override
  DataSource dataSource() {
    return (DataSource)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> method.invoke(pool, arguments));
  }
}
