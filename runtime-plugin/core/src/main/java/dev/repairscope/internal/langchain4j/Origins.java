package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.service.AiServiceContext;
import dev.repairscope.internal.engine.Origin;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which conversation an invocation belongs to. */
final class Origins {
  private static final String DEFAULT_ID = "default";

  /** A name for each chat memory that has no id to go by, which holds in this JVM alone. */
  private static final Map<ChatMemory, String> NAMES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final ClassValue<Boolean> PRINTS_ITS_VALUE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Stream.of(type.getMethods())
              .anyMatch(
                  method ->
                      method.getName().equals("toString")
                          && method.getDeclaringClass() != Object.class);
        }
      };

  private Origins() {}

  static Origin ofService(AiServiceContext service, InvocationContext context) {
    Object id = context.chatMemoryId();
    String memory = nameOf(id);
    if (memory == null && service.hasChatMemory()) {
      memory =
          NAMES.computeIfAbsent(
              service.chatMemoryService.getOrCreateChatMemory(id),
              unused -> "memory " + UUID.randomUUID());
    }
    return new Origin(service.aiServiceClass.getName(), memory, true);
  }

  static Origin ofWrapped(InvocationContext context) {
    return new Origin(
        Objects.requireNonNullElse(context.interfaceName(), ""),
        nameOf(context.chatMemoryId()),
        context.invocationId() != null);
  }

  /** An id that prints only its hash code could be taken for another user's. */
  private static @Nullable String nameOf(@Nullable Object id) {
    return id == null || id.equals(DEFAULT_ID) || !PRINTS_ITS_VALUE.get(id.getClass())
        ? null
        : "id " + id;
  }
}
