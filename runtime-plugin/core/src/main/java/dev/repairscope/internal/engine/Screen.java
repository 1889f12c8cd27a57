package dev.repairscope.internal.engine;

/**
 * What the application lets a model see of a text. A prompt or a note quotes other texts inside its
 * own, where a filter that goes by a message's role or form would miss them, so each is screened
 * first.
 */
public interface Screen {
  /** Hides nothing. */
  Screen OPEN = new Screen() {};

  default String result(String tool, String text) {
    return text;
  }

  default String instructions(String text) {
    return text;
  }

  default String fromUser(String text) {
    return text;
  }

  default String fromModel(String text) {
    return text;
  }
}
