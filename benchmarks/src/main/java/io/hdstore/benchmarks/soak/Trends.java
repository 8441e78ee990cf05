package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.report.Table;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The gauges' levels in the last three quarters of a run. In the first, the store fills. */
record Trends(List<Map<Gauge, Double>> samples) {
  private static final int EARLY = 1;
  private static final int MIDDLE = 2;
  private static final int LATE = 3;

  List<Gauge> growing() {
    return Stream.of(Gauge.values())
        .filter(gauge -> level(gauge, LATE) > gauge.allowed(level(gauge, EARLY)))
        .toList();
  }

  Table table(Map<Gauge, Double> atRest) {
    Table table = new Table("Measure", "Early", "Middle", "Late", "Allowed", "At rest");
    atRest.forEach(
        (gauge, resting) -> {
          double early = level(gauge, EARLY);
          Stream<Double> cells =
              Stream.of(
                  early, level(gauge, MIDDLE), level(gauge, LATE), gauge.allowed(early), resting);
          table.add(Stream.concat(Stream.of(gauge.title), cells.map("%,.0f"::formatted)).toList());
        });
    return table;
  }

  /** The median, but for the heap, which is least in the quarter's {@linkplain Lulls lull}. */
  private double level(Gauge gauge, int quarter) {
    List<Double> sorted =
        samples.subList(quarter * samples.size() / 4, (quarter + 1) * samples.size() / 4).stream()
            .map(sample -> sample.getOrDefault(gauge, Double.NaN))
            .sorted()
            .toList();
    return sorted.get(gauge == Gauge.HEAP ? 0 : sorted.size() / 2);
  }
}
