package dev.repairscope.benchmarks.report;

import static dev.repairscope.benchmarks.Table.format;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Charts with one row for each name. */
public final class Bars {
  private static final int NAMES = 140;
  private static final int LONGEST_NAME = 19;
  private static final int ROW = 30;

  private Bars() {}

  /** A dot and its interval in each row, in the row's colour. */
  public static String intervals(String title, Map<String, Optional<Estimate>> rows) {
    int width = 520;
    int bottom = ROW * rows.size() + 24;
    DoubleStream values =
        rows.values().stream().flatMap(Optional::stream).flatMapToDouble(Estimate::extent);
    Axis axis =
        Axis.covering(DoubleStream.concat(values, DoubleStream.of(0)), NAMES + 24, width - 64);
    Svg svg = new Svg(width, bottom + 46, title);
    svg.horizontalAxis(axis, 24, bottom, title);
    int index = 0;
    for (Map.Entry<String, Optional<Estimate>> row : rows.entrySet()) {
      String colour = Html.colour(index);
      double y = 24 + ROW * (index++ + 0.5);
      svg.text("end", NAMES - 8, y, shortened(row.getKey()));
      svg.dot(colour, NAMES + 4, y, row.getKey());
      svg.text(
          "end",
          width - 2,
          y,
          row.getValue().map(it -> format("%+.1f%%", it.value())).orElse("none"));
      row.getValue()
          .ifPresent(
              it -> {
                svg.line(colour, axis.at(it.low()), y, axis.at(it.high()), y);
                svg.dot(
                    colour, axis.at(it.value()), y, format("%+.1f to %+.1f", it.low(), it.high()));
              });
    }
    return svg.toString();
  }

  /** The parts of each row end to end, under a legend. */
  public static String stacked(List<String> parts, Map<String, List<Long>> rows) {
    int width = 1060;
    long longest = rows.values().stream().mapToLong(Bars::sum).max().orElse(0);
    double scale = (width - NAMES - 100.0) / Math.max(1, longest);
    Svg svg = new Svg(width, ROW * rows.size(), String.join("; ", parts));
    int index = 0;
    for (Map.Entry<String, List<Long>> row : rows.entrySet()) {
      double y = ROW * (index++ + 0.5);
      double x = NAMES;
      svg.text("end", NAMES - 8, y, shortened(row.getKey()));
      for (int part = 0; part < parts.size(); part++) {
        long count = row.getValue().get(part);
        svg.box(
            Html.colour(part),
            x,
            y - 10,
            count * scale,
            20,
            format("%s: %,d", parts.get(part), count));
        x += count * scale;
      }
      svg.text("start", x + 8, y, format("%,d", sum(row.getValue())));
    }
    return Html.legend(parts) + svg;
  }

  private static long sum(List<Long> parts) {
    return parts.stream().mapToLong(Long::longValue).sum();
  }

  /** Long names are paths, whose end says most. */
  private static String shortened(String name) {
    return name.length() <= LONGEST_NAME
        ? name
        : "..." + name.substring(name.length() - LONGEST_NAME + 3);
  }
}
