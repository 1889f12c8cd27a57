package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.core.JsonPointer;

/**
 * One way in which arguments do not fit their schema.
 *
 * @param path the member that is wrong, missing or undeclared; empty for the whole
 * @param message names the field and what was expected. It never quotes the wrong value, since
 *     models copy what they are shown.
 * @param isStrayKey whether the member is one that the tool does not declare
 */
public record Fault(JsonPointer path, String message, boolean isStrayKey) {
  public Fault(JsonPointer path, String message) {
    this(path, message, false);
  }
}
