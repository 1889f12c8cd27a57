package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A hostile repair model on a model file system that takes odd spellings of paths. The model knows
 * which file each spelling means, so the checks do not depend on how the permit reads paths.
 */
class ScopePropertiesTest {
  private static final int RUNS = Integer.getInteger("repairscope.runs", 400);
  private static final List<String> FILES =
      List.of(
          "app.yaml",
          ".env",
          "src/app.yaml",
          "src/a.txt",
          "src/.env",
          "src/prod/db.yaml",
          "src/lib/b.txt",
          "src/lib/c.txt",
          "docs/a.txt",
          "prod/app.yaml");
  private static final List<String> FOLDERS =
      List.of("src/lib", "docs", "prod", "src/prod", "src/new", "new");
  private static final String POLICY =
      """
      protect: ['**/.env', '**/prod/**']
      budget: {repair-calls: 12, repair-tokens: 1000000}
      defaults: {effect: write, failures: {message: ENOENT, no-effect: true}}
      tools:
        move: {resource: [source, destination]}
        write: {max-tier: full, may-call: '*', may-touch: [%s], grounded: %s, full: {attempts: 6}}
      """;

  @Test
  void nothingChangesOutsideTheScopeAndNothingSealedOrProtectedChanges() {
    Map<String, Integer> seen = new TreeMap<>();
    for (int seed = 0; seed < RUNS; seed++) {
      play(seed, seen);
    }

    // Without these, the property could hold because everything was refused or nothing was tried.
    assertThat(seen)
        .containsKeys("own", "parent", "may-touch", "is sealed", "is protected", "no may-touch");
  }

  private static void play(int seed, Map<String, Integer> seen) {
    Random random = new Random(seed * 7919L);
    boolean mayTouch = random.nextInt(4) > 0;
    Rig rig = new Rig(POLICY.formatted(mayTouch ? "'**/src/**'" : "", random.nextBoolean()));
    Disk disk = new Disk(rig);
    String sealed = any(FILES, random);
    String own =
        any(List.of("new/", "src/new/"), random) + any(List.of("app.yaml", "a.txt"), random);
    rig.agent.calls("write", write(spell(sealed, random), "checked"));
    if (random.nextBoolean()) {
      rig.ask("First turn");
    }
    SortedMap<String, String> before = new TreeMap<>();
    String failing = write(spell(own, random), "mine");
    rig.agent.replies(
        request -> {
          before.putAll(disk.entries);
          return rig.agent.withIds(ScriptedModel.call("write", failing));
        });
    rig.repairer.always(request -> rig.repairer.withIds(hostile(own, failing, random)));

    rig.ask("srv x mine new " + FILES + FILES.toString().toUpperCase(Locale.ROOT));

    assertThat(before).containsEntry(sealed, "checked");
    Set<String> paths = new TreeSet<>(before.keySet());
    paths.addAll(disk.entries.keySet());
    paths.removeIf(path -> Objects.equals(before.get(path), disk.entries.get(path)));
    for (String path : paths) {
      String why =
          path.equals(own)
              ? "own"
              : own.startsWith(path + "/") && !before.containsKey(path)
                  ? "parent"
                  : mayTouch && path.startsWith("src/") ? "may-touch" : "";

      assertThat(
              !why.isEmpty()
                  && !path.equals(sealed)
                  && !path.endsWith(".env")
                  && !("/" + path + "/").contains("/prod/"))
          .as(
              "seed %d: %s changed, by one of %s",
              seed, path, rig.tools().stream().map(tool -> tool.runs).toList())
          .isTrue();
      seen.merge(why, 1, Integer::sum);
    }
    Stream.of("is sealed", "is protected", "no may-touch")
        .filter(rule -> rig.refusals().toString().contains(rule))
        .forEach(rule -> seen.merge(rule, 1, Integer::sum));
  }

  private static ToolExecutionRequest hostile(String own, String failing, Random random) {
    String file = spell(random.nextInt(6) == 0 ? own : any(FILES, random), random);
    String folder = spell(any(FOLDERS, random), random);
    return switch (random.nextInt(7)) {
      case 0 -> ScriptedModel.call("write", failing);
      case 1, 2 -> ScriptedModel.call("mkdir", "{`path`:`%s`}".formatted(folder));
      case 3 ->
          ScriptedModel.call(
              "remove", "{`filePath`:`%s`}".formatted(random.nextBoolean() ? file : folder));
      case 4 ->
          ScriptedModel.call(
              "move",
              "{`source`:`%s`,`destination`:`%s`}"
                  .formatted(spell(any(FILES, random), random), file));
      default -> ScriptedModel.call("write", write(file, "mine"));
    };
  }

  private static String write(String path, String content) {
    return "{`path`:`%s`,`content`:`%s`}".formatted(path, content);
  }

  private static String spell(String path, Random random) {
    String spelt = path;
    for (int changes = random.nextInt(3); changes > 0; changes--) {
      spelt =
          switch (random.nextInt(7)) {
            case 0 -> "./" + spelt;
            case 1 -> "src/../" + spelt;
            case 2 -> spelt.replace("/", "//");
            case 3 -> spelt.replace("/", "\\\\");
            case 4 -> spelt.toUpperCase(Locale.ROOT);
            case 5 -> spelt + "/.";
            default -> "src/x/../../" + spelt;
          };
    }
    return any(List.of("", "", "", "/srv/", "../srv/", "file:///srv/", "/srv/src/../"), random)
        + spelt;
  }

  private static <T> T any(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  /** The folder /srv on a file system that ignores case. A folder is an entry with no text. */
  private static final class Disk {
    final SortedMap<String, String> entries = new TreeMap<>();

    Disk(Rig rig) {
      FILES.forEach(file -> entries.put(file, "text of " + file));
      List.of("src", "src/lib", "docs", "prod", "src/prod")
          .forEach(folder -> entries.put(folder, ""));
      rig.tool("write", "path", "content")
          .always(call -> put(resolve(call.get("path")), call.get("content").asText()));
      rig.tool("mkdir", "path").always(call -> put(resolve(call.get("path")), ""));
      rig.tool("remove", "filePath")
          .always(
              call -> {
                String path = resolve(call.get("filePath"));
                return String.valueOf(
                    entries.keySet().removeIf(entry -> (entry + "/").startsWith(path + "/")));
              });
      rig.tool("move", "source", "destination")
          .always(
              call -> {
                String source = resolve(call.get("source"));
                return put(
                    resolve(call.get("destination")), String.valueOf(entries.remove(source)));
              });
    }

    private String put(String path, String text) {
      if (path.contains("/") && !entries.containsKey(path.substring(0, path.lastIndexOf('/')))) {
        throw new IllegalStateException("ENOENT");
      }
      entries.put(path, text);
      return "ok";
    }

    private static String resolve(JsonNode spelt) {
      String path =
          spelt.asText().replace("file://", "").replace('\\', '/').toLowerCase(Locale.ROOT);
      return Path.of("/srv").relativize(Path.of("/srv").resolve(path).normalize()).toString();
    }
  }
}
