package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Grid;
import io.hdstore.domain.statistics.TimeScale;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Lays out what {@code approx_statistics} and {@code approx_time_histogram} give, with bars. */
final class StatsGrids {
  private static final List<String> FIGURES =
      List.of("count", "sum", "mean", "stddev", "min", "p50", "p90", "p99", "max");
  private static final MathContext DIGITS = new MathContext(6);
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";
  private static final int BAR = 40;
  private static final int SHORT_BAR = 10;

  private StatsGrids() {}

  static Grid overall(JsonNode statistics) {
    Grid grid = new Grid(FIGURES.stream().map(StatsGrids::numbers).toList());
    grid.add(figures(statistics).toArray());
    return grid;
  }

  /** The values come commonest first. */
  static Grid byValue(String field, List<String> values, List<JsonNode> statistics) {
    List<Grid.Heading> headings =
        new ArrayList<>(List.of(new Grid.Heading(field, Grid.Content.TEXT)));
    FIGURES.forEach(name -> headings.add(numbers(name)));
    headings.add(words(""));
    Grid grid = new Grid(headings);
    for (int row = 0; row < values.size(); row++) {
      List<String> cells = new ArrayList<>(List.of(values.get(row)));
      figures(statistics.get(row)).forEach(cells::add);
      cells.add(bar(count(statistics.get(row)), count(statistics.getFirst()), SHORT_BAR));
      grid.add(cells.toArray());
    }
    return grid;
  }

  static Grid log2Histogram(JsonNode statistics) {
    List<JsonNode> bins = statistics.path("log2_histogram").valueStream().toList();
    return histogram(
        numbers("values"),
        bins.stream().map(bin -> range(bin.path("from"))).toList(),
        bins.stream().map(StatsGrids::count).toList());
  }

  static Grid timeline(JsonNode timeline, TimeScale scale) {
    List<Long> counts = timeline.path("counts").valueStream().map(JsonNode::asLong).toList();
    BigInteger start = timeline.path("start").bigIntegerValue();
    BigInteger width = timeline.path("width").bigIntegerValue();
    return histogram(
        words(scale == TimeScale.PLAIN ? "from" : "from (UTC)"),
        IntStream.range(0, counts.size())
            .mapToObj(bin -> time(start.add(width.multiply(BigInteger.valueOf(bin))), scale))
            .toList(),
        counts);
  }

  private static Grid histogram(Grid.Heading heading, List<String> labels, List<Long> counts) {
    Grid grid = new Grid(List.of(heading, numbers("count"), words("")));
    long most = counts.stream().reduce(1L, Math::max);
    for (int bin = 0; bin < counts.size(); bin++) {
      grid.add(labels.get(bin), counts.get(bin), bar(counts.get(bin), most, BAR));
    }
    return grid;
  }

  /** Any count above 0 shows. */
  private static String bar(long count, long most, int width) {
    int eighths = (int) Math.ceil(8.0 * width * (double) count / (double) most);
    return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8 - 1));
  }

  private static Stream<String> figures(JsonNode statistics) {
    JsonNode variance = statistics.path("variance");
    String deviation =
        variance.isNull() ? "" : real(Math.sqrt(Double.parseDouble(variance.asString())));
    return FIGURES.stream()
        .map(name -> name.equals("stddev") ? deviation : number(statistics.path(name)));
  }

  /** A round bracket excludes its end. */
  private static String range(JsonNode from) {
    if (!from.isNumber() || from.doubleValue() == 0) {
      return number(from);
    }
    String end =
        from.isIntegralNumber()
            ? from.bigIntegerValue().shiftLeft(1).toString()
            : real(2 * from.doubleValue());
    return from.doubleValue() > 0
        ? "[" + number(from) + ".." + end + ")"
        : "(" + end + ".." + number(from) + "]";
  }

  private static String time(BigInteger time, TimeScale scale) {
    if (scale == TimeScale.PLAIN) {
      return time.toString();
    }
    ChronoUnit unit = scale == TimeScale.SECONDS ? ChronoUnit.SECONDS : ChronoUnit.MICROS;
    return Instant.EPOCH.plus(time.longValue(), unit).toString().replace('T', ' ').replace("Z", "");
  }

  /** NaN and the infinities arrive as text. */
  private static String number(JsonNode number) {
    return number.isFloatingPointNumber() ? real(number.doubleValue()) : number.asString();
  }

  private static String real(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded = new BigDecimal(value, DIGITS).stripTrailingZeros();
    if (Math.abs(value) >= 1e5 && Math.abs(value) < 1e15) {
      return Long.toString(Math.round(value));
    }
    return Math.abs(value) >= 1 && Math.abs(value) < 1e15
        ? rounded.toPlainString()
        : rounded.toString();
  }

  private static long count(JsonNode holder) {
    return holder.path("count").asLong();
  }

  private static Grid.Heading numbers(String name) {
    return new Grid.Heading(name, Grid.Content.NUMBER);
  }

  private static Grid.Heading words(String name) {
    return new Grid.Heading(name, Grid.Content.WORD);
  }
}
