package dev.repairscope.internal.tree;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.repairscope.internal.text.PrivateFiles;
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
  static final long LARGEST = 64 * Sizes.MEGABYTE;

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

  /** Appends whole lines. */
  void append(byte[] lines) throws IOException {
    Path target = file;
    if (target == null || size >= LARGEST || !Files.exists(target)) {
      String unique = UUID.randomUUID().toString().substring(24);
      target = folder.resolve(STAMP.format(clock.instant()) + "-" + unique + ".jsonl");
      size = 0;
      PrivateFiles.createFolders(folder);
    }
    // A write that fails may leave half a line, which nothing must follow.
    file = null;
    PrivateFiles.write(target, lines, APPEND);
    size += lines.length;
    file = target;
  }
}
