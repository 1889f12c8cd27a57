package dev.repairscope.cli;

import static dev.repairscope.cli.ChatLogs.chat;
import static dev.repairscope.cli.ChatLogs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.ScriptedModel;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens the page in headless Chromium and reads what its script has drawn. */
class PageInBrowserTest {
  @TempDir Path folder;

  @Test
  void drawsTheTreeWithARepairItsDiffAndItsRegion() throws Exception {
    Path traces = folder.resolve("traces");
    Traced.into(RepairScope.builder().traces(traces));

    String page = drawn(traces.toString());

    assertThat(page)
        .contains("repaired · KEEP", "repaired · ARG", "repaired · FULL", "class=\"branch\"")
        .contains("<h2>findFlights</h2>", "− from: \"Heathrow\"", "+ from: \"LHR\"")
        .contains("110 tokens for the repair");
  }

  @Test
  void aHugeTreeOpensAtItsFailureAndToolTextStaysText() throws Exception {
    String markup = "</script><img src=x onerror=\"document.title='run'\"><!--";
    String[] steps =
        IntStream.range(0, 2_500)
            .mapToObj(i -> "get {`id`:`A-" + i + "`} -> ok")
            .toArray(String[]::new);
    steps[2_400] = "<b>pay</b> {`id`:`A-2399`} !> " + markup;

    String page = drawn(write(folder, "log.jsonl", chat(steps)));

    assertThat(page)
        .contains("5,001 nodes", "&lt;/script&gt;&lt;img src=x", "&lt;b&gt;pay", "failed region")
        .contains("<title>RepairScope trace</title>")
        .doesNotContain("<img");
    assertThat(page.split("role=\"treeitem\"", -1)).hasSizeBetween(10, 100);
  }

  @Test
  void showsARefusalWithItsResourceAndItsLineOfPolicy() throws Exception {
    Path traces = folder.resolve("traces");
    RepairScope scope =
        RepairScope.builder()
            .traces(traces)
            .policy(
                Policy.parse(
                    "protect: 14*\ntools: {bookSeat: {resource: seat, failures: {message: held, no-effect: true, remedy: getWeather}}}"))
            .build();
    scope
        .aiServices(Traced.Agent.class)
        .tools(new Traced.Airline())
        .chatModel(
            new ScriptedModel().calls("bookSeat", "{`customer`:`C`,`flight`:`F`,`seat`:`14A`}"))
        .build()
        .book("Book");
    TraceWriter.flush(Core.of(scope).engine().listeners());

    assertThat(drawn(traces.toString()))
        .contains(
            ">Refused<",
            "<pre class=\"bad\">bookSeat may not write to \"14A\": it is protected by \"14*\" (policy:1)");
  }

  @Test
  void showsTheForecastThatReplayPrintsAndTheNamesOfFiles() throws Exception {
    String read =
        "getFile {`path`:`/home/someone/projects/shop/src/main/java/org/example/shop/Cart.java`}";
    String log =
        write(
            folder,
            "log.jsonl",
            chat(
                read + " !> busy",
                read + " -> ok",
                "getFile {} !> gone",
                "pay {} !> Read timed out",
                "pay {} -> paid"));
    String policy =
        write(
            folder,
            "p.yaml",
            "tools: {getFile: {effect: read, failures: [{message: busy, kind: transient}]}}");
    List<String> printed =
        Invocation.of("trace", "replay", log, "--policy", policy, "--prices", "input=2,output=8")
            .out()
            .lines()
            .toList();

    assertThat(drawn(log, "--policy", policy, "--prices", "input=2,output=8"))
        .contains(
            printed.get(printed.size() - 1),
            "<td>0.00200</td>",
            "pay: 1 repeat stopped",
            "getFile at FULL",
            "<code>{\"path\":\"…/Cart.java\"}</code>",
            "<dt>money</dt><dd>0.0100</dd>");
  }

  /** The document once the script has run, without the script and its data. */
  private String drawn(String log, String... options) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .map(directory -> Path.of(directory, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent(), "no chromium on PATH, so the page is not tested in a browser");
    Path page = folder.resolve("page.html");
    Stream<String> show = Stream.of("trace", "show", log, "--html", page.toString());
    assertThat(Invocation.of(Stream.concat(show, Stream.of(options)).toArray(String[]::new)).exit())
        .isZero();

    List<String> command = new ArrayList<>(List.of(chromium.get().toString()));
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1400,900",
            "--dump-dom",
            "--user-data-dir=" + folder.resolve("profile")));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    command.add(page.toUri().toString());
    Path document = folder.resolve("document.html");
    Path errors = folder.resolve("errors.txt");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(document.toFile())
            .redirectError(errors.toFile())
            .start();
    try {
      assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      browser.destroy();
    }
    assertThat(browser.exitValue()).as(Files.readString(errors)).isZero();
    String whole = Files.readString(document);
    return whole.substring(0, whole.indexOf("<script"));
  }
}
