package dev.repairscope.benchmarks.report;

import dev.repairscope.benchmarks.Table;
import java.math.BigDecimal;
import java.util.List;

/** Points with intervals on two axes. The points of a series are joined by a line. */
public final class Plot {
  private static final int WIDTH = 520;
  private static final int HEIGHT = 340;
  private static final int LEFT = 48;
  private static final int RIGHT = WIDTH - 20;
  private static final int TOP = 32;
  private static final int BOTTOM = HEIGHT - 46;

  public record Point(Estimate x, Estimate y) {}

  public record Series(String name, int colour, List<Point> points) {}

  private Plot() {}

  public static String of(String xTitle, String yTitle, List<Series> series) {
    List<Point> points = series.stream().flatMap(it -> it.points().stream()).toList();
    if (points.isEmpty()) {
      return Html.note("There is nothing to draw: that needs a baseline that solves a game.");
    }
    Axis across =
        Axis.covering(points.stream().flatMapToDouble(it -> it.x().extent()), LEFT, RIGHT);
    Axis up = Axis.covering(points.stream().flatMapToDouble(it -> it.y().extent()), BOTTOM, TOP);
    Svg svg = new Svg(WIDTH, HEIGHT, yTitle + " against " + xTitle);
    svg.horizontalAxis(across, TOP, BOTTOM, xTitle);
    svg.text("start", 4, 10, yTitle);
    for (BigDecimal tick : up.ticks()) {
      double y = up.at(tick.doubleValue());
      svg.line(tick.signum() == 0 ? "zero" : "grid", LEFT, y, RIGHT, y);
      svg.text("end", LEFT - 8, y, tick.toPlainString());
    }
    series.forEach(it -> drawLines(svg, it, across, up));
    for (Series one : series) {
      for (Point point : one.points()) {
        double x = point.x().value();
        double y = point.y().value();
        String tip = Table.format("%s: %.3g, %.3g", one.name(), x, y);
        svg.dot(Html.colour(one.colour()), across.at(x), up.at(y), tip);
      }
    }
    return svg.toString();
  }

  private static void drawLines(Svg svg, Series series, Axis across, Axis up) {
    String colour = Html.colour(series.colour());
    Point previous = null;
    for (Point point : series.points()) {
      double x = across.at(point.x().value());
      double y = up.at(point.y().value());
      svg.line(colour + " faint", across.at(point.x().low()), y, across.at(point.x().high()), y);
      svg.line(colour + " faint", x, up.at(point.y().low()), x, up.at(point.y().high()));
      if (previous != null) {
        svg.line(colour, across.at(previous.x().value()), up.at(previous.y().value()), x, y);
      }
      previous = point;
    }
  }
}
