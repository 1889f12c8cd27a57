package dev.repairscope.agentic.internal;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.spi.services.AiServiceContextFactory;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Where LangChain4j gets the context of each AI service. It uses one such factory in a JVM, so
 * while no scope applies this does what would be done without it, by another library's if any.
 */
public final class ContextHook implements AiServiceContextFactory {
  private final Optional<AiServiceContextFactory> rival =
      rivals().findFirst().map(ServiceLoader.Provider::get);

  public ContextHook() {}

  @Override
  public AiServiceContext create(Class<?> type) {
    return Coverage.contextFor(type)
        .or(() -> rival.map(factory -> factory.create(type)))
        .orElseGet(() -> new AiServiceContext(type) {});
  }

  /** Fails where agents would silently go uncovered, or lose what another library gives them. */
  static void requireSoleHook() {
    Optional<String> rival = rivals().findFirst().map(provider -> provider.type().getName());
    if (rival.isPresent()) {
      throw new IllegalStateException(
          "LangChain4j takes one AiServiceContextFactory, and "
              + rival.get()
              + " is on the class path beside RepairScope's. Remove it, or cover your tools with"
              + " scope.wrap.");
    }
    if (providers().findAny().isEmpty()) {
      throw new IllegalStateException(
          "RepairScope's AiServiceContextFactory is not registered. If you repackage jars, keep"
              + " and merge the files in META-INF/services.");
    }
  }

  private static Stream<ServiceLoader.Provider<AiServiceContextFactory>> rivals() {
    return providers().filter(provider -> provider.type() != ContextHook.class);
  }

  /** In the places where LangChain4j looks. */
  private static Stream<ServiceLoader.Provider<AiServiceContextFactory>> providers() {
    Class<AiServiceContextFactory> service = AiServiceContextFactory.class;
    return Stream.concat(
        ServiceLoader.load(service).stream(),
        ServiceLoader.load(service, service.getClassLoader()).stream());
  }
}
