package dev.repairscope.internal.langchain4j;

import dev.langchain4j.observability.api.AiServiceListenerRegistrar;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.listener.AiServiceCompletedListener;
import dev.langchain4j.observability.api.listener.AiServiceErrorListener;
import dev.langchain4j.observability.api.listener.AiServiceListener;
import dev.langchain4j.observability.api.listener.AiServiceRequestIssuedListener;
import dev.langchain4j.observability.api.listener.AiServiceResponseReceivedListener;
import dev.langchain4j.service.AiServiceContext;
import java.lang.reflect.Modifier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Shows us each event before any listener, so that none which throws can hide the end of a run. It
 * also spares a healthy call the locks that a registered listener costs.
 */
record EventTap(AiServiceListenerRegistrar listeners, Consumer<AiServiceEvent> first)
    implements AiServiceListenerRegistrar {
  private static final boolean REGISTRAR_IS_SETTABLE =
      Stream.of(AiServiceContext.class.getFields())
          .anyMatch(
              field ->
                  field.getName().equals("eventListenerRegistrar")
                      && !Modifier.isFinal(field.getModifiers()));

  /** Where the registrar cannot be replaced, we are its first listener. */
  static void install(AiServiceContext service, Consumer<AiServiceEvent> first) {
    if (REGISTRAR_IS_SETTABLE) {
      service.eventListenerRegistrar = new EventTap(service.eventListenerRegistrar, first);
    } else {
      service.eventListenerRegistrar.register((AiServiceRequestIssuedListener) first::accept);
      service.eventListenerRegistrar.register((AiServiceResponseReceivedListener) first::accept);
      service.eventListenerRegistrar.register((AiServiceCompletedListener) first::accept);
      service.eventListenerRegistrar.register((AiServiceErrorListener) first::accept);
    }
  }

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
