package dev.repairscope.properties;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Remembers where resources are. LangChain4j searches the whole class path for extensions dozens of
 * times for each new service, which would cost more than the conversation does.
 */
final class CachingClassLoader extends ClassLoader {
  private static final CachingClassLoader INSTANCE = new CachingClassLoader();

  private final Map<String, List<URL>> found = new ConcurrentHashMap<>();

  private CachingClassLoader() {
    super(CachingClassLoader.class.getClassLoader());
  }

  static <T> T during(Supplier<T> work) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(INSTANCE);
    try {
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    if (!found.containsKey(name)) {
      found.put(name, Collections.list(super.getResources(name)));
    }
    return Collections.enumeration(found.get(name));
  }
}
