package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.agent.tool.Tool;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tries each limit on arguments from both sides, through an AI service in a heap of 256 MB. */
class ArgumentLimitsTest {
  record Item(Integer count) {}

  record Chain(Chain next, List<TypedTools.Color> colors) {}

  static final class Store {
    @Tool
    String putChain(Chain v) {
      return "stored";
    }

    @Tool
    String findJob(TypedTools.Job v) {
      return "stored";
    }

    @Tool
    String put(Object v) {
      return "stored";
    }

    @Tool
    String putAll(List<Item> v) {
      return "stored";
    }

    @Tool
    String putLists(List<List<Item>> v) {
      return "stored";
    }
  }

  @Test
  void aCallWithinTheLimitsRunsAndOnePastThemIsRefused() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ArgumentLimitsTest.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
  }

  public static void main(String[] arguments) {
    tryBothSides(
        "put", 5_000_000, "characters", n -> call("{\"a\":\"" + "語".repeat(n - 14) + "\"}"));
    tryBothSides("put", 5_000_000, "characters", n -> "{'v':{'a':'" + "語".repeat(n - 14) + "'}}");
    tryBothSides("put", 100, "levels", n -> call("[".repeat(n - 1) + "]".repeat(n - 1)));
    tryBothSides("put", 1_000, "digits", n -> call("9".repeat(n)));
    tryBothSides("put", 8, "layers", n -> quoted(call("{}"), n));
    tryBothSides("putAll", 200_000, "values", n -> call(list("{}", n - 2)));
    tryBothSides("putAll", 200_000, "values", n -> call(list("{\"COUNT\":\"1\"}", (n - 1) / 2)));
    tryBothSides("putAll", 200_000, "values", n -> call(quoted(list("{}", n - 2), 1)));
    assertThat(answerTo("putChain", chain(90, 10_500))).isEqualTo("stored");
    assertRefused("putChain", chain(90, 11_500), "3000000 steps");
    String strays =
        IntStream.range(0, 199_000)
            .mapToObj(i -> ",\"k" + i + "\":1")
            .collect(Collectors.joining());
    assertThat(answerTo("findJob", call("{}" + strays))).isEqualTo("stored");
    assertThat(answerTo("findJob", call("{\"name\":\"x\"" + strays + "}"))).isEqualTo("stored");
    assertRefused("putAll", call(list("{}", 1_600_000)), "200000 values");
    assertRefused("putLists", call(list(quoted(list("{}", 100_000), 1), 16)), "200000 values");
    assertRefused(
        "putAll",
        IntStream.range(0, 16)
            .mapToObj(i -> call(list("{}", 100_000 + i)))
            .collect(Collectors.joining()),
        "several calls");
  }

  private static void tryBothSides(
      String tool, int limit, String unit, IntFunction<String> callOfSize) {
    assertThat(answerTo(tool, callOfSize.apply(limit))).as(unit).isEqualTo("stored");
    assertRefused(tool, callOfSize.apply(limit + 1), limit + " " + unit);
  }

  private static void assertRefused(String tool, String arguments, String reason) {
    assertThat(answerTo(tool, arguments)).contains(reason);
  }

  private static String answerTo(String tool, String arguments) {
    Rig rig = new Rig(null).with(service -> service.tools(new Store()));
    rig.agent.calls(tool, arguments);
    rig.ask("Go");
    return rig.told();
  }

  private static String call(String value) {
    return "{\"v\":" + value + "}";
  }

  private static String list(String item, int size) {
    return "[" + (item + ",").repeat(size - 1) + item + "]";
  }

  private static String quoted(String json, int layers) {
    return layers == 0 ? json : quoted(TextNode.valueOf(json).toString(), layers - 1);
  }

  /** Each level compares all that lies below it, up to the one value that needs rewriting. */
  private static String chain(int depth, int colors) {
    String bottom = "{\"colors\":[" + "\"RED\",".repeat(colors) + "\"dark blue\"]}";
    return call("{\"colors\":[],\"next\":".repeat(depth) + bottom + "}".repeat(depth));
  }
}
