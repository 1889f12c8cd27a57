package dev.repairscope.properties;

import dev.repairscope.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A way to call a service.
 *
 * @param wrapped whether a stock service gets a provider from {@code scope.wrap}
 */
record Calling(Mode mode, boolean wrapped) {

  /** The ways that the LangChain4j on the class path has. */
  static List<Calling> available() {
    List<Calling> all = new ArrayList<>();
    Stream.of(Mode.values()).forEach(mode -> all.add(new Calling(mode, false)));
    Stream.of(Mode.STATIC_PROVIDER, Mode.STREAM, Mode.FUTURE)
        .forEach(mode -> all.add(new Calling(mode, true)));
    return all.stream().filter(calling -> Mode.HAS_ASYNC || !calling.isAsync()).toList();
  }

  boolean isAsync() {
    return mode.isAsync();
  }

  boolean isConcurrent() {
    return isAsync() || mode == Mode.SYNC_CONCURRENT || mode == Mode.STREAM_CONCURRENT;
  }

  boolean usesProvider() {
    return wrapped || mode == Mode.STATIC_PROVIDER || mode == Mode.DYNAMIC_PROVIDER;
  }
}
