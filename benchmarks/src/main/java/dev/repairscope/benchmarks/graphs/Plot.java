package dev.repairscope.benchmarks.graphs;

import static dev.repairscope.benchmarks.Table.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A small SVG chart with two logarithmic axes. Its labels are the program's own text. */
public final class Plot {
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000", "#888");
  private static final int LEFT = 62;
  private static final int RIGHT = 400;
  private static final int TOP = 14;
  private static final int BOTTOM = 250;
  private static final int MOST_TICKS = 7;
  private static final List<Double> FEW_MULTIPLES = List.of(1.0, 2.0, 5.0);
  private static final List<Double> MANY_MULTIPLES = List.of(1.0, 1.5, 2.0, 3.0, 5.0, 7.0);

  private final String across;
  private final String up;
  private final List<Series> series = new ArrayList<>();

  /** A point. One that is not positive and finite on both axes is left out. */
  public record Dot(double x, double y) {
    private boolean canBeDrawn() {
      return Double.isFinite(Math.log(x) + Math.log(y));
    }
  }

  private record Series(String name, List<Dot> dots, boolean joined) {}

  /** A range of natural logarithms, drawn between two pixels. */
  private record Axis(double low, double high, int from, int to) {
    static Axis of(DoubleStream values, int from, int to) {
      DoubleSummaryStatistics range = values.map(Math::log).summaryStatistics();
      double margin = 0.04 * (range.getMax() - range.getMin()) + 0.01;
      return range.getCount() == 0
          ? new Axis(0, 1, from, to)
          : new Axis(range.getMin() - margin, range.getMax() + margin, from, to);
    }

    double pixel(double value) {
      return from + (to - from) * (Math.log(value) - low) / (high - low);
    }

    /** Powers of 10, and round numbers between them over a short range. */
    double[] ticks() {
      double decades = (high - low) / Math.log(10);
      int step = (int) Math.ceil(decades / MOST_TICKS);
      List<Double> multiples =
          decades > 2.5 ? List.of(1.0) : decades > 1.2 ? FEW_MULTIPLES : MANY_MULTIPLES;
      return IntStream.rangeClosed(
              (int) Math.floor(low / Math.log(10)), (int) Math.ceil(high / Math.log(10)))
          .filter(power -> power % step == 0)
          .boxed()
          .flatMapToDouble(power -> multiples.stream().mapToDouble(it -> it * Math.pow(10, power)))
          .filter(tick -> Math.log(tick) >= low && Math.log(tick) <= high)
          .toArray();
    }
  }

  public Plot(String across, String up) {
    this.across = across;
    this.up = up;
  }

  public void dots(String name, List<Dot> dots) {
    add(name, dots, false);
  }

  public void line(String name, List<Dot> dots) {
    add(name, dots, true);
  }

  /** A line at one value of x, as high as what has been added so far. */
  public void threshold(String name, double x) {
    DoubleSummaryStatistics heights = allDots().mapToDouble(Dot::y).summaryStatistics();
    line(name, List.of(new Dot(x, heights.getMin()), new Dot(x, heights.getMax())));
  }

  /** The line y = slope·x, as high as what has been added so far. */
  public void diagonal(String name, double slope) {
    DoubleSummaryStatistics heights = allDots().mapToDouble(Dot::y).summaryStatistics();
    line(
        name,
        Stream.of(heights.getMin(), heights.getMax()).map(y -> new Dot(y / slope, y)).toList());
  }

  String svg() {
    List<Dot> all = allDots().toList();
    Axis x = Axis.of(all.stream().mapToDouble(Dot::x), LEFT, RIGHT);
    Axis y = Axis.of(all.stream().mapToDouble(Dot::y), BOTTOM, TOP);
    StringBuilder svg =
        new StringBuilder(
            """
            <svg xmlns="http://www.w3.org/2000/svg" width="540" height="292" \
            font-family="sans-serif" font-size="11" stroke-linecap="round">
            <rect width="540" height="292" fill="#fff"/>
            """);
    for (double tick : x.ticks()) {
      svg.append(rule(format("M%.0f %dV%d", x.pixel(tick), TOP, BOTTOM)));
      svg.append(text(x.pixel(tick), BOTTOM + 15, "middle", label(tick)));
    }
    for (double tick : y.ticks()) {
      svg.append(rule(format("M%d %.0fH%d", LEFT, y.pixel(tick), RIGHT)));
      svg.append(text(LEFT - 5, y.pixel(tick) + 4, "end", label(tick)));
    }
    svg.append(text((LEFT + RIGHT) / 2.0, BOTTOM + 34, "middle", across));
    svg.append("<g transform=\"rotate(-90)\">");
    svg.append(text(-(TOP + BOTTOM) / 2.0, 14, "middle", up)).append("</g>\n");
    for (int i = 0; i < series.size(); i++) {
      svg.append(draw(series.get(i), COLOURS.get(i % COLOURS.size()), TOP + 10 + 17 * i, x, y));
    }
    return svg.append("</svg>\n").toString();
  }

  private void add(String name, List<Dot> dots, boolean joined) {
    series.add(new Series(name, dots.stream().filter(Dot::canBeDrawn).toList(), joined));
  }

  private Stream<Dot> allDots() {
    return series.stream().flatMap(each -> each.dots().stream());
  }

  /** The legend's mark and then the points. A dot is a line of no length with round ends. */
  private static String draw(Series each, String colour, int legendRow, Axis x, Axis y) {
    StringBuilder path =
        new StringBuilder(format("M%d %dh%d", RIGHT + 12, legendRow, each.joined() ? 8 : 0));
    String move = "M";
    for (Dot dot : each.dots()) {
      path.append(format("%s%.0f %.0fh0", move, x.pixel(dot.x()), y.pixel(dot.y())));
      move = each.joined() ? "L" : "M";
    }
    return format(
            "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"%d\" opacity=\".8\"/>\n",
            path, colour, each.joined() ? 2 : 5)
        + text(RIGHT + 26, legendRow + 4, "start", each.name());
  }

  private static String rule(String path) {
    return "<path d=\"" + path + "\" stroke=\"#ddd\"/>\n";
  }

  private static String text(double x, double y, String anchor, String text) {
    return format("<text x=\"%.0f\" y=\"%.0f\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
  }

  private static String label(double value) {
    BigDecimal round = new BigDecimal(value, new MathContext(2)).stripTrailingZeros();
    return value > 0.0009 && value < 9000
        ? round.toPlainString()
        : round.toString().replace("E+", "e").replace("E", "e");
  }
}
