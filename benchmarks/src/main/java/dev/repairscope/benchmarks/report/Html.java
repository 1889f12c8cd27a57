package dev.repairscope.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The parts of a page. Parameters are plain text unless their name says that they are markup. */
public final class Html {
  /** As many as the style sheet has. */
  private static final int COLOURS = 12;

  private Html() {}

  public static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  public static String page(String title, String bodyMarkup) {
    return """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>%s</title>
        <style>%s</style>
        <main><h1>%s</h1>
        %s
        </main>
        </html>
        """
        .formatted(escape(title), styleSheet(), escape(title), bodyMarkup);
  }

  public static String note(String text) {
    return "<p class=\"note\">" + escape(text) + "</p>";
  }

  public static String figure(String caption, String chartMarkup) {
    return "<figure><figcaption>" + escape(caption) + "</figcaption>" + chartMarkup + "</figure>";
  }

  public static String table(List<String> headings, List<List<String>> cellMarkup) {
    return "<div class=\"wide\"><table>"
        + row("th", headings.stream().map(Html::escape).toList())
        + cellMarkup.stream().map(cells -> row("td", cells)).collect(joining())
        + "</table></div>";
  }

  /** The nth name has the nth colour. */
  public static String legend(List<String> names) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> "<li class=\"" + colour(i) + "\">" + escape(names.get(i)) + "</li>")
        .collect(joining("", "<ul class=\"legend\">", "</ul>"));
  }

  static String colour(int index) {
    return "c" + index % COLOURS;
  }

  private static String row(String tag, List<String> cellMarkup) {
    return cellMarkup.stream()
        .map(cell -> "<" + tag + ">" + cell + "</" + tag + ">")
        .collect(joining("", "<tr>", "</tr>\n"));
  }

  static String styleSheet() {
    try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream("page.css"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
