package dev.repairscope.spring.internal;

import dev.repairscope.Approver;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.internal.tree.ListenerGroup;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.function.SingletonSupplier;

/**
 * The application's listeners and approver, looked up after the scope is built. They may depend on
 * an AI service, which depends on the scope, and would then form a cycle.
 */
public final class LateBeans implements SmartInitializingSingleton {
  private static final Logger LOG = LoggerFactory.getLogger(LateBeans.class);

  private final SingletonSupplier<List<RepairListener>> listeners;
  private final ObjectProvider<Approver> approver;

  public LateBeans(ObjectProvider<RepairListener> listeners, ObjectProvider<Approver> approver) {
    this.listeners = SingletonSupplier.of(() -> listeners.orderedStream().toList());
    this.approver = approver;
  }

  /** Two approvers, neither of them primary, stop start-up here. */
  @Override
  public void afterSingletonsInstantiated() {
    listeners.obtain();
    approver.getIfAvailable();
  }

  public Approver approver() {
    return request -> approver.getObject().approve(request);
  }

  public RepairListener listener() {
    return new ListenerGroup() {
      @Override
      public List<RepairListener> members() {
        return listeners.obtain();
      }

      @Override
      public void onEvent(RepairEvent event) {
        tell(listener -> listener.onEvent(event));
      }

      @Override
      public void onRun(RunReport report) {
        tell(listener -> listener.onRun(report));
      }
    };
  }

  private void tell(Consumer<RepairListener> news) {
    for (RepairListener listener : listeners.obtain()) {
      try {
        news.accept(listener);
      } catch (RuntimeException | Error e) {
        LOG.warn("The listener {} failed; the run goes on", listener.getClass().getName(), e);
      }
    }
  }
}
