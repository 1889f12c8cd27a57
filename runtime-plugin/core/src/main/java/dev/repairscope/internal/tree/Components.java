package dev.repairscope.internal.tree;

import dev.repairscope.RepairEvent;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and copies records by their components, so that a new kind of event needs no code here. */
final class Components {
  private static final ClassValue<List<RecordComponent>> OF =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          return List.of(type.getRecordComponents());
        }
      };

  private Components() {}

  /** The record's values by name, in the order of their declaration. */
  static Map<String, @Nullable Object> of(Object record) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    try {
      for (RecordComponent component : OF.get(record.getClass())) {
        values.put(component.getName(), component.getAccessor().invoke(record));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot read a " + record.getClass(), e);
    }
    return values;
  }

  /** An event of the same kind with these values. */
  static RepairEvent copy(RepairEvent record, Map<String, @Nullable Object> values) {
    Class<?>[] types =
        OF.get(record.getClass()).stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
    try {
      return record.getClass().getConstructor(types).newInstance(values.values().toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot copy a " + record.getClass(), e);
    }
  }
}
