package dev.repairscope.cli.log;

import dev.repairscope.Tokens;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One logged message, whichever format spelled it. */
sealed interface Message {
  String text();

  /** The characters that it adds to a prompt. */
  default long length() {
    return text().length();
  }

  /** Equal wherever a later request repeats this message. */
  default int fingerprint() {
    return hashCode();
  }

  record Instructions(String text) implements Message {}

  record User(String text) implements Message {}

  /**
   * What the model wrote.
   *
   * @param usage null if the log does not give it
   * @param promptLength the characters of the request that it answers
   */
  record Reply(String text, List<RequestedCall> calls, @Nullable Tokens usage, long promptLength)
      implements Message {
    Reply(String text, List<RequestedCall> calls, @Nullable Tokens usage) {
      this(text, calls, usage, 0);
    }

    @Override
    public long length() {
      return text.length()
          + calls.stream()
              .mapToLong(call -> call.tool().length() + call.arguments().length())
              .sum();
    }

    @Override
    public int fingerprint() {
      return Objects.hash(text, calls);
    }

    Reply withUsage(@Nullable Tokens tokens) {
      return tokens == null ? this : new Reply(text, calls, tokens, promptLength);
    }

    Tokens tokens() {
      return usage == null ? new Tokens(promptLength / 4, length() / 4) : usage;
    }
  }

  /**
   * What a tool answered. The id and the tool are empty if the log does not give them.
   *
   * @param failed null if the log does not say
   */
  record Result(String callId, String tool, String text, @Nullable Boolean failed)
      implements Message {
    @Override
    public int fingerprint() {
      return Objects.hash(callId, text);
    }

    /** Whether it names that call: by id, or where there is none by tool, or by neither. */
    boolean answers(RequestedCall call) {
      if (callId.isEmpty() || call.id().isEmpty()) {
        return tool.isEmpty() || tool.equals(call.tool());
      }
      return callId.equals(call.id());
    }
  }

  /** A call as the model asked for it. The id is empty if there was none. */
  record RequestedCall(String id, String tool, String arguments) {}
}
