package dev.repairscope.worldmodel.internal.tree;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.worldmodel.WorldModelException;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.ejml.data.DMatrixRMaj;

/** The model's file: one JSON object with its format, version, gain and weights. */
public final class ModelFile {
  static final int VERSION = 1;

  private static final int MAX_BYTES = 1 << 20;
  private static final String FORMAT = "repairscope-world-model";
  private static final String REMEDY = "; make a new one with \"repairscope world-model train\"";

  /** No training gets near this, and below it no estimate can overflow. */
  private static final double LARGEST_NUMBER = 1e6;

  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private ModelFile() {}

  public static SpreadModel read(Path file) {
    try {
      return parse(TextFiles.read(file, MAX_BYTES));
    } catch (IOException e) {
      throw new WorldModelException(file + ": " + e.getMessage(), e);
    }
  }

  /** Reads a file's text. An exception's message leaves the file's name to the caller. */
  static SpreadModel parse(String text) throws IOException {
    JsonNode root;
    try {
      root = MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw new IOException("this is not a world model, or is cut off or damaged" + REMEDY, e);
    }
    if (!root.path("format").asText().equals(FORMAT)) {
      throw new IOException("this is not a world model" + REMEDY);
    }
    JsonNode version = root.path("version");
    if (!version.isInt() || version.asInt() != VERSION) {
      throw new IOException(
          "the model has version %s, but this release reads version %s%s"
              .formatted(Texts.quote(version.asText(), 60), VERSION, REMEDY));
    }
    double gain = number(root.path("gain"), "gain");
    if (gain <= 0) {
      throw damaged("gain must be positive");
    }
    return new SpreadModel(weights(root.path("weights")), gain);
  }

  /** Writes beside the file and then moves, so that a reader never sees half a model. */
  public static void write(SpreadModel model, Path file) {
    ObjectNode root = MAPPER.createObjectNode();
    root.put("format", FORMAT).put("version", VERSION).put("gain", model.gain());
    root.putPOJO("weights", model.weights().all().stream().map(DMatrixRMaj::getData).toList());
    checkWritable(file);
    Path partial = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID());
    try {
      try {
        Files.writeString(partial, MAPPER.writeValueAsString(root) + "\n");
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new WorldModelException(file + ": cannot be written (" + e + ")", e);
    }
  }

  /** Refuses, before any training, a place that cannot take a model or holds some other file. */
  public static void checkReplaceable(Path file) {
    checkWritable(file);
    if (Files.exists(file) && !isModelOrEmpty(file)) {
      throw new WorldModelException(
          file + ": this is not a world model, so it is left alone; name another file");
    }
  }

  private static boolean isModelOrEmpty(Path file) {
    try {
      String text = TextFiles.read(file, MAX_BYTES);
      return text.isBlank() || text.contains('"' + FORMAT + '"');
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static void checkWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    boolean special = Files.exists(file) && !Files.isRegularFile(file);
    if (special || folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new WorldModelException(
          file + ": cannot be written; name a file in a folder that exists and is writable");
    }
  }

  private static Weights weights(JsonNode lists) throws IOException {
    Weights weights = new Weights(SpreadModel.SHAPE);
    requireList(lists, weights.all().size(), "weights");
    for (int m = 0; m < lists.size(); m++) {
      double[] values = weights.all().get(m).data;
      String place = "weights[" + m + "]";
      requireList(lists.get(m), values.length, place);
      for (int i = 0; i < values.length; i++) {
        values[i] = number(lists.get(m).get(i), place + "[" + i + "]");
      }
    }
    return weights;
  }

  private static void requireList(JsonNode list, int size, String place) throws IOException {
    if (!list.isArray() || list.size() != size) {
      throw damaged(place + " must be a list of " + size);
    }
  }

  private static double number(JsonNode value, String place) throws IOException {
    if (!value.isNumber() || Math.abs(value.asDouble()) > LARGEST_NUMBER) {
      throw damaged(place + " must be a number within a million of zero");
    }
    return value.asDouble();
  }

  private static IOException damaged(String problem) {
    return new IOException("the model is damaged: " + problem + REMEDY);
  }
}
