package dev.repairscope.peers;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;

/** A group's health as a JSON file. */
record StateFile(int version, String group, List<SavedTrack> tracks) {
  private static final int VERSION = 1;
  private static final int MAX_BYTES = 64 << 20;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  StateFile {
    if (tracks.stream().anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("a track is null");
    }
  }

  /** Written aside and moved into place, so that a crash leaves the last file whole. */
  static void write(Path file, String group, List<SavedTrack> tracks) throws IOException {
    byte[] bytes =
        JSON.writerWithDefaultPrettyPrinter()
            .writeValueAsBytes(new StateFile(VERSION, group, tracks));
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
      throw new IOException(file + ": cannot be written. Name a file in an existing folder.");
    }
    if (bytes.length > MAX_BYTES) {
      throw new IOException(
          file
              + ": the state is over the limit of "
              + MAX_BYTES
              + " bytes. Use fewer types of task.");
    }
    Path aside = Files.createTempFile(folder, group, ".tmp");
    try {
      Files.write(aside, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(aside);
    }
  }

  static List<SavedTrack> read(Path file, String group) throws IOException {
    try {
      return parse(TextFiles.read(file, MAX_BYTES), group);
    } catch (JsonProcessingException e) {
      JsonLocation where = e.getLocation();
      String cause =
          e instanceof ValueInstantiationException && e.getCause() != null
              ? e.getCause().getMessage()
              : e.getOriginalMessage();
      throw new IOException(
          "%s:%d: the saved state is damaged: %s. Use an earlier copy, or start without it."
              .formatted(
                  file,
                  where == null ? 1 : where.getLineNr(),
                  Texts.quote(String.valueOf(cause), 200)),
          e);
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private static List<SavedTrack> parse(String text, String group) throws IOException {
    // The version comes first, as a newer file may differ in any other way.
    JsonNode version = JSON.readTree(text).path("version");
    if (!version.isInt() || version.intValue() < 1) {
      throw new IOException(
          "this is no group's saved state, as it has no version. Name a file that save wrote.");
    }
    if (version.intValue() > VERSION) {
      throw new IOException(
          "the saved state has version "
              + version
              + " and this release reads version "
              + VERSION
              + ". Upgrade RepairScope.");
    }
    StateFile saved = JSON.readValue(text, StateFile.class);
    if (!saved.group.equals(group)) {
      throw new IOException(
          "this is the state of the group "
              + Texts.quote(saved.group, 80)
              + ", not of "
              + group
              + ". Give each group its own file.");
    }
    return saved.tracks;
  }
}
