package dev.repairscope.peers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * A group's health as a JSON file. It is read one track at a time, so no file can fill the heap.
 */
record StateFile(int version, String group, List<SavedTrack> tracks) {
  static final int MAX_BYTES = 64 << 20;

  private static final int VERSION = 1;

  /** About twice what a track has with the longest windows. */
  private static final int MAX_TRACK_TOKENS = 500;

  private static final int MAX_TEXT = 1_000;
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(MAX_TEXT)
                          .maxNameLength(MAX_TEXT)
                          .build())
                  .build())
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .build();

  /** Written aside and moved into place, so that a crash leaves the last file whole. */
  static void write(Path file, String group, List<SavedTrack> tracks) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder) || Files.isDirectory(file)) {
      throw new IOException(file + ": cannot be written. Name a file in an existing folder.");
    }
    Path aside = Files.createTempFile(folder, group, ".tmp");
    try {
      JSON.writerWithDefaultPrettyPrinter()
          .writeValue(aside.toFile(), new StateFile(VERSION, group, tracks));
      if (Files.size(aside) > MAX_BYTES) {
        throw new IOException(
            file
                + ": the state is over the limit of "
                + MAX_BYTES
                + " bytes. Use fewer types of task.");
      }
      try (FileChannel written = FileChannel.open(aside, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(aside);
    }
  }

  /** Hands over each track. If this throws, those handed over must be dropped. */
  static void read(Path file, String group, Consumer<SavedTrack> each) throws IOException {
    try {
      if (!Files.isRegularFile(file)) {
        throw new IOException(Files.exists(file) ? "this is not a file" : "no such file");
      }
      if (Files.size(file) > MAX_BYTES) {
        throw new IOException("the file is larger than the limit of " + MAX_BYTES + " bytes");
      }
      // The version comes first, as a newer file may differ in any other way.
      try (JsonParser json = open(file)) {
        requireVersion(json);
      }
      try (JsonParser json = open(file)) {
        readState(json, group, each);
      }
    } catch (JsonProcessingException e) {
      JsonLocation where = e.getLocation();
      throw new IOException(
          "%s:%d: the saved state is damaged: %s. Use an earlier copy, or start without it."
              .formatted(
                  file,
                  where == null ? 1 : where.getLineNr(),
                  Texts.quote(String.valueOf(e.getOriginalMessage()), 200)),
          e);
    } catch (CharacterCodingException e) {
      throw new IOException(file + ": " + TextFiles.NOT_UTF_8, e);
    } catch (AccessDeniedException e) {
      throw new IOException(file + ": no permission to read this file", e);
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private static JsonParser open(Path file) throws IOException {
    return JSON.createParser(TextFiles.reader(Files.newInputStream(file)));
  }

  private static void requireVersion(JsonParser json) throws IOException {
    boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
    while (isObject && json.nextFieldName() != null && !json.currentName().equals("version")) {
      json.nextToken();
      json.skipChildren();
    }
    int version = json.hasToken(JsonToken.FIELD_NAME) ? json.nextIntValue(0) : 0;
    if (version < 1) {
      throw new IOException(
          "this is no group's saved state, as it has no version. Name a file that save wrote.");
    }
    if (version > VERSION) {
      throw new IOException(
          "the saved state has version "
              + version
              + " and this release reads version "
              + VERSION
              + ". Upgrade RepairScope.");
    }
  }

  private static void readState(JsonParser json, String group, Consumer<SavedTrack> each)
      throws IOException {
    Set<String> missing = new TreeSet<>(Set.of("version", "group", "tracks"));
    json.nextToken();
    for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
      require(json, missing.remove(field), "the field " + field + " does not belong here");
      JsonToken value = json.nextToken();
      if (field.equals("group") && !group.equals(json.getText())) {
        throw new IOException(
            "this is the state of the group "
                + Texts.quote(json.getText(), 80)
                + ", not of "
                + group
                + ". Give each group its own file.");
      }
      if (field.equals("tracks")) {
        require(json, value == JsonToken.START_ARRAY, "tracks is no list");
        while (json.nextToken() != JsonToken.END_ARRAY) {
          each.accept(readTrack(json));
        }
      }
    }
    require(json, missing.isEmpty(), "it lacks " + missing);
    require(json, json.nextToken() == null, "text follows its end");
  }

  /**
   * The track is measured before it is bound, as a list of numbers takes ten times its text's size.
   */
  private static SavedTrack readTrack(JsonParser json) throws IOException {
    require(json, json.hasToken(JsonToken.START_OBJECT), "a track is no object");
    JsonLocation start = json.currentTokenLocation();
    try (TokenBuffer track = new TokenBuffer(json)) {
      track.copyCurrentEvent(json);
      for (int tokens = 1, depth = 1; depth > 0; tokens++) {
        require(
            json,
            tokens < MAX_TRACK_TOKENS,
            "a track has more than " + MAX_TRACK_TOKENS + " values");
        JsonToken token = json.nextToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        track.copyCurrentEvent(json);
      }
      try {
        return JSON.readValue(track.asParser(), SavedTrack.class);
      } catch (JsonProcessingException e) {
        String cause =
            e instanceof ValueInstantiationException && e.getCause() != null
                ? e.getCause().getMessage()
                : e.getOriginalMessage();
        throw new JsonParseException(json, cause, start, e);
      }
    }
  }

  private static void require(JsonParser json, boolean holds, String otherwise)
      throws JsonParseException {
    if (!holds) {
      throw new JsonParseException(json, otherwise);
    }
  }
}
