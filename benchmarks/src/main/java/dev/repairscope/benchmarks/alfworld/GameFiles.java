package dev.repairscope.benchmarks.alfworld;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code game.tw-pddl} files, alone or from ALFWorld's folder layout. */
public final class GameFiles {
  private static final String FILE_NAME = "game.tw-pddl";
  private static final int MAX_MEGABYTES = 16;
  private static final Pattern TASK = Pattern.compile("Your task is to: ([^\"]+)");
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private GameFiles() {}

  /** Reads one game, given its file or its trial's folder. */
  public static Game read(Path path) {
    Path file = Files.isDirectory(path) ? path.resolve(FILE_NAME) : path;
    return toGame(file, json(file));
  }

  /** Reads the first games under a folder in path order. Like ALFWorld, skips the unsolvable. */
  public static List<Game> readAll(Path folder, int limit) {
    List<Game> games = new ArrayList<>();
    for (Path file : find(folder)) {
      if (games.size() == limit) {
        break;
      }
      JsonNode json = json(file);
      if (json.path("solvable").asBoolean()) {
        games.add(toGame(file, json));
      }
    }
    if (games.isEmpty()) {
      throw new BadInputException(
          "%s: holds no solvable %s. Name a folder of ALFWorld's, such as json_2.1.1/valid_unseen."
              .formatted(folder, FILE_NAME));
    }
    return games;
  }

  private static List<Path> find(Path folder) {
    if (!Files.exists(folder)) {
      throw new BadInputException(
          folder + ": no such folder. Name one of ALFWorld's, such as json_2.1.1/valid_unseen.");
    }
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(path -> path.endsWith(FILE_NAME)).sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(folder + ": cannot be read (" + e + ")", e);
    }
  }

  private static JsonNode json(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + ": no such file. Name a " + FILE_NAME + " of ALFWorld's.");
    }
    try {
      JsonNode json = JSON.readTree(TextFiles.read(file, MAX_MEGABYTES << 20));
      if (!json.isObject()) {
        throw broken(file, json.isMissingNode() ? "it is empty" : "it is not a JSON object");
      }
      return json;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw broken(file, "its JSON is malformed or cut off" + place);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e + ")", e);
    }
  }

  private static Game toGame(Path file, JsonNode json) {
    String grammar = text(file, json, "grammar");
    Matcher task = TASK.matcher(grammar);
    if (!task.find()) {
      throw broken(file, "its grammar has no \"Your task is to: \"");
    }
    List<String> walkthrough =
        json.path("walkthrough").valueStream().map(JsonNode::asText).toList();
    try {
      return new Problem(text(file, json, "pddl_problem"))
          .toGame(id(file), grammarOf(grammar), task.group(1), walkthrough);
    } catch (IllegalArgumentException e) {
      throw broken(file, String.valueOf(e.getMessage()));
    }
  }

  private static Grammar grammarOf(String text) {
    return Stream.of(Grammar.values())
        .filter(grammar -> text.contains(grammar.put("{o}", "{r}")))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("its grammar has neither move nor put"));
  }

  /** The task's and the trial's folder: the same wherever the data is kept. */
  private static String id(Path file) {
    Path path = file.toAbsolutePath().normalize();
    int names = path.getNameCount();
    return names < 3 ? path.toString() : path.getName(names - 3) + "/" + path.getName(names - 2);
  }

  private static String text(Path file, JsonNode json, String key) {
    if (!json.path(key).isTextual()) {
      throw broken(file, "it has no text under \"" + key + "\"");
    }
    return json.path(key).asText();
  }

  private static BadInputException broken(Path file, String cause) {
    return new BadInputException(
        file + ": not an ALFWorld game: " + cause + ". Download it again, or remove it.");
  }
}
