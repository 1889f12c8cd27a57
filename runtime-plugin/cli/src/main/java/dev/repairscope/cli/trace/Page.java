package dev.repairscope.cli.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;

/**
 * One self-contained page. Recorded text enters it only as JSON data, which its script sets as
 * text, and its content security policy lets nothing else run or load.
 */
final class Page {
  private static final String HTML =
      """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src '%s'; script-src '%s'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>RepairScope trace</title>
      <style>%s</style>
      </head>
      <body>
      <header><h1>RepairScope</h1><dl id="totals"></dl></header>
      <details id="forecast" open hidden></details>
      <noscript>This page needs JavaScript. <code>trace show</code> prints the same as text.</noscript>
      <nav aria-label="Failures and runs">
        <h2>Failures that cost most</h2><div id="costly"></div>
        <h2>Runs</h2><p id="left-out" class="hint"></p><div id="runs"></div>
      </nav>
      <main>
        <div id="bar">
          <h2 id="title"></h2>
          <input id="find" type="search" placeholder="Find" aria-label="Find in this run">
          <button id="previous" title="Previous failure (p)" aria-label="Previous failure">↑</button>
          <button id="next" title="Next failure (n)">↓ Next failure</button>
        </div>
        <div id="tree" tabindex="0" role="tree" aria-label="Calling tree"></div>
        <div id="legend">
          <span class="key failed">failed</span><span class="key repair">repair</span>
          <span class="key region">WM-SAR region</span><span class="key flow">data flow</span>
        </div>
      </main>
      <aside id="details" aria-live="polite"></aside>
      <script type="application/json" id="data">%s</script>
      <script>%s</script>
      </body>
      </html>
      """;

  private Page() {}

  static String of(ObjectNode drawn) {
    String style = resource("page.css");
    String script = resource("page.js");
    String data = drawn.toString().replace("<", "\\u003c");
    return HTML.formatted(hash(style), hash(script), style, data, script);
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      // A browser hashes the text after it has made its line ends alike.
      return TextFiles.read(in, Integer.MAX_VALUE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
