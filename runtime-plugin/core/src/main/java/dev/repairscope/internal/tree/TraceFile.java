package dev.repairscope.internal.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Appends lines to files that no other writer uses, so a folder can be shared without locks. No
 * file stays open, so any may be moved or deleted at any time. Not thread-safe.
 */
final class TraceFile {
  private static final long LARGEST = 64L << 20;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path folder;
  private final Clock clock;
  private @Nullable Path file;
  private long size;

  TraceFile(Path folder, Clock clock) {
    this.folder = folder;
    this.clock = clock;
  }

  void append(String line) throws IOException {
    Path target = file;
    if (target == null || size >= LARGEST || !Files.exists(target)) {
      String unique = UUID.randomUUID().toString().substring(24);
      target = folder.resolve(STAMP.format(clock.instant()) + "-" + unique + ".jsonl");
      size = 0;
      Files.createDirectories(folder);
    }
    // A write that fails may leave half a line, which nothing must follow.
    file = null;
    byte[] bytes = (line + "\n").getBytes(UTF_8);
    Files.write(target, bytes, CREATE, APPEND);
    size += bytes.length;
    file = target;
  }
}
