package io.hdstore.adapters.duckdb.sql.planning;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The SQL of a rate series, over the table {@link #FLOWS} and with {@code $n} for each key.
 *
 * <p>A flow gives its first bucket a part, each whole bucket the same amount, and its last the
 * rest. So a scan need only sum flows by their first and last buckets. Those sums become integers,
 * in billionths, and a running total of their changes is exact.
 *
 * @param from the start of the first bucket, in Unix milliseconds
 * @param step the milliseconds in a bucket
 */
record RateQuery(long from, long step, long buckets, int keys) {
  static final String FLOWS = "hd_flows";

  /** Buckets are counted from further back than any flow lasts, so that division rounds down. */
  private static final long LONGEST_FLOW = 1L << 40;

  private static final Pattern FOR_EACH_KEY = Pattern.compile("«(.*?)»");
  private static final Pattern FOR_EACH_COUNTER = Pattern.compile("(?s)\\[(.*?)]");
  private static final Pattern VALUE = Pattern.compile("\\{(\\w+)}");

  /** The tests of duration repeat the one before them, in a form that prunes blocks by bounds. */
  private static final String TEXT =
      """
      WITH hd_spans AS MATERIALIZED (
        SELECT «$# AS hd_key#, »(start_ms - {origin}) // {step} AS hd_first,
          (start_ms + {length} - 1 - {origin}) // {step} AS hd_last
          [, sum(@) AS hd_total_@, sum(@ / {length}) AS hd_rate_@,
            sum(@ / {length} * ({step} - (start_ms - {origin}) % {step})) AS hd_head_@]
        FROM hd_flows
        WHERE timestamp <= {lastSecond} AND start_ms < {end} AND start_ms + {length} > {from}
          AND (start_ms >= {minuteBefore} OR (duration_ms > 60000 AND start_ms >= {hourBefore})
            OR duration_ms > 3600000)
        GROUP BY ALL),
      hd_shares AS (
        SELECT «hd_key#, »hd_first - {earlier} AS a, hd_last - {earlier} AS z
          [, CASE WHEN a < z THEN (hd_head_@ * 1e9)::HUGEINT ELSE 0 END AS head_@,
            CASE WHEN a + 1 < z THEN (hd_rate_@ * {step} * 1e9)::HUGEINT ELSE 0 END AS each_@,
            (hd_total_@ * 1000000000::HUGEINT)::HUGEINT - head_@ - each_@ * (z - a - 1) AS tail_@]
        FROM hd_spans),
      hd_changes AS (
        SELECT «hd_key#, »unnest(list_value(a, greatest(a + 1, 0), z)) AS n
          [, unnest(list_value(head_@, 0, tail_@)) AS part_@, unnest(list_value(0, each_@, -each_@)) AS change_@]
        FROM hd_shares
        UNION ALL
        SELECT «hd_key#, »n [, 0, 0] FROM range({buckets}) r(n), (SELECT DISTINCT «hd_key#, »1 {anyKeys})),
      hd_buckets AS (
        SELECT «hd_key#, »n
          [, (coalesce(sum(part_@), 0) + 500 + coalesce(sum(sum(change_@)) OVER (PARTITION BY «hd_key#, »0 ORDER BY n), 0))
            // 1000 / 1e6 AS @]
        FROM hd_changes WHERE n >= 0 AND n < {buckets} GROUP BY «hd_key#, »n)
      SELECT make_timestamptz(({from} + n * {step}) * 1000) AS time, «hd_key#, »bytes, packets,
        bytes * 8000 / {step} AS bps, packets * 1000 / {step} AS pps
      FROM hd_buckets ORDER BY n«, hd_key#»
      """;

  String text() {
    long earlier = Math.ceilDiv(LONGEST_FLOW, step);
    long end = from + buckets * step;
    Map<String, Object> values =
        Map.ofEntries(
            Map.entry("origin", from - earlier * step),
            Map.entry("earlier", earlier),
            Map.entry("step", step),
            Map.entry("buckets", buckets),
            Map.entry("from", from),
            Map.entry("end", end),
            Map.entry("lastSecond", Math.floorDiv(end, 1000)),
            Map.entry("minuteBefore", from - 60_000),
            Map.entry("hourBefore", from - 3_600_000),
            Map.entry("length", "CASE WHEN duration_ms > 0 THEN duration_ms ELSE 1 END"),
            Map.entry("anyKeys", keys == 0 ? "" : "FROM hd_spans"));
    List<String> numbers = IntStream.rangeClosed(1, keys).mapToObj(Integer::toString).toList();
    String text = repeat(TEXT, FOR_EACH_KEY, "#", numbers);
    text = repeat(text, FOR_EACH_COUNTER, "@", List.of("bytes", "packets"));
    return VALUE.matcher(text).replaceAll(name -> String.valueOf(values.get(name.group(1))));
  }

  private static String repeat(String text, Pattern part, String mark, List<String> values) {
    return part.matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    values.stream()
                        .map(value -> match.group(1).replace(mark, value))
                        .collect(Collectors.joining())));
  }
}
