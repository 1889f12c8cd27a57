package dev.repairscope;

import org.jspecify.annotations.Nullable;

/**
 * A policy that cannot be used. The message reads {@code file:line: cause; what is allowed; nearest
 * spelling}, and is fit to show to the person who wrote the policy.
 */
public final class PolicyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with its whole message. */
  public PolicyException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
