package dev.repairscope.examples.temporal;

import dev.repairscope.Ledger;
import dev.repairscope.jdbc.JdbcLedger;
import io.temporal.worker.WorkerFactory;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import javax.sql.DataSource;

/**
 * Stops a worker at a chosen point after an order's first charge. The points are the moment after
 * the charge's commit, and then those before and after each write to the ledger or the shop.
 */
final class Trap {
  static final String SPRUNG = "stopped ";

  /** How many points are still to be passed on this thread, which is that of one activity. */
  private final ThreadLocal<Integer> left = ThreadLocal.withInitial(() -> -1);

  private final Consumer<String> stop;

  Trap(Consumer<String> stop) {
    this.stop = stop;
  }

  /** A worker that says when it has reached the point, and waits there to be killed. */
  public static void main(String[] arguments) {
    Trap trap =
        new Trap(
            point -> {
              System.out.println(SPRUNG + point);
              new Semaphore(0).acquireUninterruptibly();
            });
    DataSource database = OrderWorker.database(arguments[1]);
    OrderWorker.start(
        WorkerFactory.newInstance(OrderWorker.client(arguments[0])),
        trap.shop(database),
        trap.around(JdbcLedger.of(database)));
  }

  /** The id of an order whose first worker stops at this point, counted from 0. */
  static String order(int number, int point) {
    return "order-" + number + "@" + point;
  }

  /** A workflow also notes its progress in the ledger, so it passes more points than an agent. */
  static int points(Fulfilment.Way way) {
    return switch (way) {
      case WORKFLOW -> 15;
      case AGENT -> 9;
      case STOCK_AGENT -> 3;
    };
  }

  Shop shop(DataSource database) {
    return new Shop(database) {
      @Override
      void add(String kind, String orderId) throws SQLException {
        pass("before the " + kind);
        super.add(kind, orderId);
        if (kind.equals("charge") && count(kind, orderId) == 1) {
          left.set(Integer.parseInt(orderId.substring(orderId.indexOf('@') + 1)));
        }
        pass("after the " + kind);
      }
    };
  }

  Ledger around(Ledger ledger) {
    return (Ledger)
        Proxy.newProxyInstance(
            Ledger.class.getClassLoader(),
            new Class<?>[] {Ledger.class},
            (proxy, method, arguments) -> {
              if (!Set.of("claim", "replace").contains(method.getName())) {
                return method.invoke(ledger, arguments);
              }
              Ledger.Entry entry =
                  (Ledger.Entry)
                      Objects.requireNonNullElse(arguments[arguments.length - 1], arguments[0]);
              String what = " the ledger has " + entry.call().tool() + " as " + entry.state();
              pass("before" + what);
              Object result = method.invoke(ledger, arguments);
              pass("after" + what);
              return result;
            });
  }

  private void pass(String point) {
    int before = left.get();
    left.set(Math.max(-1, before - 1));
    if (before == 0) {
      stop.accept(point);
    }
  }
}
