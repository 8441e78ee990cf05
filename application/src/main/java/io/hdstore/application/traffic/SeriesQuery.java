package io.hdstore.application.traffic;

import io.hdstore.application.traffic.TimeSeries.Series;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the sums of a time series, all in one statement and so from one snapshot. */
record SeriesQuery(Runner runner, Selection selection, Measure measure, Buckets buckets) {
  /**
   * @param key null for a sum that is not of one group
   */
  private record Point(int bucket, @Nullable List<@Nullable String> key, BigDecimal sum) {}

  TimeSeries whole() {
    List<BigDecimal> sums = zeros();
    allPoints(List.of()).forEach(point -> sums.set(point.bucket, point.sum));
    return new TimeSeries(buckets, List.of(new Series(buckets, List.of(), sums)));
  }

  /**
   * @param top how many leaders were asked for; fewer are all the groups that there are
   */
  TimeSeries split(List<Dimension> by, List<TrafficSession.Group> leaders, int top) {
    if (leaders.isEmpty()) {
      return new TimeSeries(buckets, List.of());
    }
    Map<List<@Nullable String>, List<BigDecimal>> groups = new LinkedHashMap<>();
    leaders.forEach(leader -> groups.put(leader.key(), zeros()));
    List<BigDecimal> other = zeros();
    boolean isEveryGroup = leaders.size() < top;
    for (Point point : isEveryGroup ? allPoints(by) : points(by, List.copyOf(groups.keySet()))) {
      List<BigDecimal> sums = point.key == null ? other : groups.getOrDefault(point.key, other);
      add(sums, point.bucket, point.sum);
      if (!isEveryGroup && point.key != null && measure.isExact()) {
        add(other, point.bucket, point.sum.negate());
      }
    }
    List<Series> series = new ArrayList<>();
    for (TrafficSession.Group leader : leaders) {
      series.add(
          new Series(buckets, leader.key(), Objects.requireNonNull(groups.get(leader.key()))));
    }
    if (other.stream().anyMatch(sum -> sum.signum() != 0)) {
      series.add(new Series(buckets, null, other));
    }
    return new TimeSeries(buckets, series);
  }

  private List<Point> allPoints(List<Dimension> by) {
    Statement statement = new Statement(selection);
    String keys = by.isEmpty() ? bucketSql() : bucketSql() + ", " + Dimension.list(by);
    String text =
        "SELECT %s, %s %s GROUP BY %s"
            .formatted(keys, measure.sql(), statement.source(), Statement.positions(by.size() + 1));
    return runner.run(
        text,
        statement.parameters(),
        row -> new Point(bucket(row), row.key(1, by), row.sum(by.size() + 1, measure)));
  }

  /**
   * The leaders' sums, and those of all records, which summaries usually give. Where subtracting
   * would round, the second part is of the other records only.
   */
  private List<Point> points(List<Dimension> by, List<List<@Nullable String>> keys) {
    Statement statement = new Statement(selection);
    String isLeader = statement.anyOf(by, keys);
    String text =
        "SELECT %1$s, %2$s, %3$s, true %4$s AND %5$s GROUP BY %6$s UNION ALL SELECT %1$s, %7$s%3$s, false %4$s%8$s GROUP BY 1"
            .formatted(
                bucketSql(),
                Dimension.list(by),
                measure.sql(),
                statement.source(),
                isLeader,
                Statement.positions(by.size() + 1),
                "NULL, ".repeat(by.size()),
                measure.isExact() ? "" : " AND " + isLeader + " IS NOT TRUE");
    return runner.run(
        text,
        statement.parameters(),
        row -> {
          boolean hasKey = row.number(by.size() + 2).signum() != 0;
          return new Point(
              bucket(row), hasKey ? row.key(1, by) : null, row.sum(by.size() + 1, measure));
        });
  }

  private String bucketSql() {
    return buckets.sql(selection.dataset());
  }

  private int bucket(Row row) {
    return buckets.index(row.number(0).longValueExact());
  }

  private List<BigDecimal> zeros() {
    return new ArrayList<>(Collections.nCopies(buckets.count(), BigDecimal.ZERO));
  }

  private static void add(List<BigDecimal> sums, int bucket, BigDecimal more) {
    sums.set(bucket, sums.get(bucket).add(more));
  }
}
