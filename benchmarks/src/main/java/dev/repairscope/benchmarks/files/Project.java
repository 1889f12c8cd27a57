package dev.repairscope.benchmarks.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The small project on which every mistake is made. */
final class Project {
  /** The largest file, of 200 KB. */
  static final String RATES = lines(8_500, "R%04d,standard,0.19,EUR\n");

  private Project() {}

  static Contents contents() {
    try {
      SortedMap<String, String> entries =
          new ObjectMapper()
              .readValue(resource("project.json"), new TypeReference<TreeMap<String, String>>() {});
      entries.put(
          "src/main/java/shop/Prices.java",
          "package shop;\n\nclass Prices {\n"
              + lines(
                  64, "  /** In cents. */\n  static int item%1$02d() {\n    return 1%1$02d;\n  }\n")
              + "}\n");
      entries.put(
          "src/main/resources/messages.properties",
          lines(1_250, "message.%1$d=Text of message %1$d\n"));
      entries.put("data/rates.csv", RATES);
      entries.put(Contents.RECORD + "Dana Wu", "knows VAT");
      return new Contents(entries);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Project.class.getResourceAsStream("/files/" + name)) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
  }

  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(number -> Table.format(format, number))
        .collect(Collectors.joining());
  }
}
