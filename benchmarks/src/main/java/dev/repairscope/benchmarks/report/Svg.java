package dev.repairscope.benchmarks.report;

import static dev.repairscope.benchmarks.Table.format;
import static dev.repairscope.benchmarks.report.Html.escape;

import java.math.BigDecimal;

/** A drawing. Its shapes take their colours from the page's style sheet, by class. */
final class Svg {
  private final StringBuilder shapes = new StringBuilder();

  Svg(int width, double height, String description) {
    shapes.append(
        format(
            "<svg viewBox=\"0 0 %d %.0f\" role=\"img\" aria-label=\"%s\">",
            width, height, escape(description)));
  }

  void line(String style, double x1, double y1, double x2, double y2) {
    shapes.append(format("<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", style, x1, y1, x2, y2));
  }

  void dot(String style, double x, double y, String tip) {
    shapes.append(
        format(
            "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"5\"><title>%s</title></circle>",
            style, x, y, escape(tip)));
  }

  void box(String style, double x, double y, double width, double height, String tip) {
    shapes.append(
        format(
            "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\">"
                + "<title>%s</title></rect>",
            style, x, y, width, height, escape(tip)));
  }

  void text(String anchor, double x, double y, String text) {
    shapes.append(
        format(
            "<text text-anchor=\"%s\" x=\"%.1f\" y=\"%.1f\" dy=\".35em\">%s</text>",
            anchor, x, y, escape(text)));
  }

  /** Grid lines from {@code top} to {@code bottom}, with their values and the title below. */
  void horizontalAxis(Axis axis, double top, double bottom, String title) {
    for (BigDecimal tick : axis.ticks()) {
      double x = axis.at(tick.doubleValue());
      line(tick.signum() == 0 ? "zero" : "grid", x, top, x, bottom);
      text("middle", x, bottom + 14, axis.label(tick));
    }
    text("middle", (axis.from() + axis.to()) / 2, bottom + 34, title);
  }

  /** The drawing as a file of its own, which must carry the style sheet. */
  String asFile() {
    return shapes.toString().replaceFirst("<svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"")
        + ("<style>" + Html.styleSheet() + "</style></svg>\n");
  }

  @Override
  public String toString() {
    return shapes + "</svg>";
  }
}
