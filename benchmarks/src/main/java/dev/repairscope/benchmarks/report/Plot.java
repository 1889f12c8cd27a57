package dev.repairscope.benchmarks.report;

import dev.repairscope.benchmarks.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Series of points on two axes, drawn for a page or as an SVG file of its own. */
public final class Plot {
  private static final int WIDTH = 520;
  private static final int LEGEND_WIDTH = 150;
  private static final int HEIGHT = 340;
  private static final int LEFT = 48;
  private static final int RIGHT = WIDTH - 20;
  private static final int TOP = 32;
  private static final int BOTTOM = HEIGHT - 46;

  /** A file has few series, so it takes the page's colours that differ the most. */
  private static final List<Integer> FILE_COLOURS = List.of(7, 3, 8, 4, 2, 6, 1, 0);

  /** A point, with an interval on either axis. */
  public record Point(Estimate x, Estimate y) {
    public static Point at(double x, double y) {
      return new Point(Estimate.exactly(x), Estimate.exactly(y));
    }
  }

  private record Series(String name, List<Point> points, boolean joined) {}

  private final String xTitle;
  private final String yTitle;
  private final boolean logarithmic;
  private final List<Series> series = new ArrayList<>();

  private Plot(String xTitle, String yTitle, boolean logarithmic) {
    this.xTitle = xTitle;
    this.yTitle = yTitle;
    this.logarithmic = logarithmic;
  }

  public static Plot linear(String xTitle, String yTitle) {
    return new Plot(xTitle, yTitle, false);
  }

  /** A plot with two logarithmic axes, which leaves out points that are not positive and finite. */
  public static Plot logarithmic(String xTitle, String yTitle) {
    return new Plot(xTitle, yTitle, true);
  }

  /** Adds a cloud of small points. */
  public void dots(String name, List<Point> points) {
    series.add(new Series(name, points.stream().filter(this::canDraw).toList(), false));
  }

  /** Adds points that a line joins. */
  public void line(String name, List<Point> points) {
    series.add(new Series(name, points.stream().filter(this::canDraw).toList(), true));
  }

  /** Adds a line at one value of x, as high as what has been added so far. */
  public void threshold(String name, double x) {
    line(name, lowestAndHighest().map(y -> Point.at(x, y)).toList());
  }

  /** Adds the line y = slope·x, as high as what has been added so far. */
  public void diagonal(String name, double slope) {
    line(name, lowestAndHighest().map(y -> Point.at(y / slope, y)).toList());
  }

  /** The markup for a page, whose legend gives the nth series the nth colour. */
  public String forPage() {
    return points().findAny().isEmpty()
        ? Html.note("There is nothing to draw: that needs a baseline that solves a game.")
        : draw(WIDTH, Html::colour).toString();
  }

  /** The text of an SVG file, with its own legend. */
  String forFile() {
    IntFunction<String> colours = i -> Html.colour(FILE_COLOURS.get(i % FILE_COLOURS.size()));
    Svg svg = draw(WIDTH + LEGEND_WIDTH, colours);
    for (int i = 0; i < series.size(); i++) {
      svg.dot(colours.apply(i), WIDTH, TOP + 20 * i, series.get(i).name());
      svg.text("start", WIDTH + 12, TOP + 20 * i, series.get(i).name());
    }
    return svg.asFile();
  }

  private Svg draw(int width, IntFunction<String> colours) {
    Axis across = axis(Point::x, LEFT, RIGHT);
    Axis up = axis(Point::y, BOTTOM, TOP);
    Svg svg = new Svg(width, HEIGHT, yTitle + " against " + xTitle);
    svg.horizontalAxis(across, TOP, BOTTOM, xTitle);
    svg.text("start", 4, 10, yTitle);
    for (BigDecimal tick : up.ticks()) {
      double y = up.at(tick.doubleValue());
      svg.line(tick.signum() == 0 ? "zero" : "grid", LEFT, y, RIGHT, y);
      svg.text("end", LEFT - 8, y, up.label(tick));
    }
    for (int i = 0; i < series.size(); i++) {
      if (series.get(i).joined()) {
        drawLines(svg, series.get(i), colours.apply(i), across, up);
      }
    }
    for (int i = 0; i < series.size(); i++) {
      Series one = series.get(i);
      String style = colours.apply(i) + (one.joined() ? "" : " small");
      for (Point point : one.points()) {
        double x = point.x().value();
        double y = point.y().value();
        svg.dot(style, across.at(x), up.at(y), Table.format("%s: %.3g, %.3g", one.name(), x, y));
      }
    }
    return svg;
  }

  private static void drawLines(Svg svg, Series series, String colour, Axis across, Axis up) {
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

  private Axis axis(Function<Point, Estimate> coordinate, double from, double to) {
    DoubleStream values = points().map(coordinate).flatMapToDouble(Estimate::extent);
    return logarithmic
        ? Axis.coveringLogarithms(values, from, to)
        : Axis.covering(values, from, to);
  }

  private boolean canDraw(Point point) {
    return !logarithmic
        || Double.isFinite(Math.log(point.x().value()) + Math.log(point.y().value()));
  }

  private Stream<Double> lowestAndHighest() {
    DoubleSummaryStatistics heights =
        points().mapToDouble(it -> it.y().value()).summaryStatistics();
    return Stream.of(heights.getMin(), heights.getMax());
  }

  private Stream<Point> points() {
    return series.stream().flatMap(one -> one.points().stream());
  }
}
