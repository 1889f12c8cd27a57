package dev.repairscope.internal.langchain4j;

import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import java.util.function.Consumer;

/**
 * Shows us each event before any listener, so that none which throws can hide the end of a run. It
 * also spares a healthy call the locks that a registered listener costs.
 */
record Tap(AiServiceListenerRegistrar listeners, Consumer<AiServiceEvent> first)
    implements AiServiceListenerRegistrar {
  @Override
  public <T extends AiServiceEvent> void fireEvent(T event) {
    first.accept(event);
    listeners.fireEvent(event);
  }

  @Override
  public <T extends AiServiceEvent> void register(AiServiceListener<T> listener) {
    listeners.register(listener);
  }

  @Override
  public <T extends AiServiceEvent> void unregister(AiServiceListener<T> listener) {
    listeners.unregister(listener);
  }

  @Override
  public void shouldThrowExceptionOnEventError(boolean shouldThrow) {
    listeners.shouldThrowExceptionOnEventError(shouldThrow);
  }
}
