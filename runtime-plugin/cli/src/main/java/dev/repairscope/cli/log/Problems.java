package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.repairscope.internal.text.Texts;
import java.io.EOFException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Reports what cannot be read in one file, with its place. */
final class Problems {
  private final Path file;
  private final Consumer<String> listener;
  private final Set<String> refusedFormats = new HashSet<>();

  Problems(Path file, Consumer<String> listener) {
    this.file = file;
    this.listener = listener;
  }

  String place(long line) {
    return file + ":" + line;
  }

  void report(String cause) {
    listener.accept(file + ": " + cause);
  }

  void report(long line, String cause) {
    listener.accept(place(line) + ": " + cause);
  }

  void report(long line, Exception e) {
    String cause = describe(e);
    if (!(e instanceof BadRecord bad && bad.isOfFormat()) || refusedFormats.add(cause)) {
      report(line, cause);
    }
  }

  static String describe(Exception e) {
    if (e instanceof CharacterCodingException) {
      return Records.NOT_A_LOG;
    }
    if (e instanceof JsonEOFException
        || String.valueOf(e.getMessage()).startsWith("Unexpected end-of-input")) {
      return "the JSON is cut off";
    }
    if (e instanceof JsonProcessingException json) {
      return "not valid JSON: "
          + Texts.cut(json.getOriginalMessage().split("[:(]", 2)[0], 120).strip();
    }
    return e instanceof EOFException ? "the file is cut off" : String.valueOf(e.getMessage());
  }
}
