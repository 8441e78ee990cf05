package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.generator.ParquetGenerator;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;

/** The demo's datasets, from the generator that the benchmark also uses. */
final class SampleFlows {
  /** Where the generator's time begins. */
  private static final long GENERATOR_START = 1_788_660_000;

  private static final long SECONDS = Duration.ofHours(6).toSeconds();

  private static final String FLOWS =
      """
      SELECT * REPLACE (timestamp + $shift AS timestamp, least(received + $shift, $end) AS received,
                        start_ms + 1000 * $shift AS start_ms)
      FROM packed_flows(rows := $rows, seconds := $seconds)
      """;

  /** A row a minute. One exporter's clock is ahead, and another loses records now and then. */
  private static final String HISTORY =
      """
      SELECT max(timestamp) + $shift AS timestamp, exporter, 'ipfix' AS format,
             1 + count(*) // 25 AS datagrams, count(*) AS flows,
             (exporter % 8 = 3 AND f.timestamp // 60 % 47 = 0)::INTEGER AS sequence_gaps,
             0 AS lost_datagrams, 25 * sequence_gaps AS lost_flows, 0 AS drops, 0 AS bad_datagrams,
             0 AS missing_templates, 0 AS undecoded_sets, 0 AS retimed_flows,
             CASE WHEN exporter % 8 = 5 THEN 42 ELSE 0 END AS clock_skew, 1 AS sampling_rate
      FROM flows(rows := $rows, seconds := $seconds) f
      GROUP BY exporter, f.timestamp // 60
      """;

  private static final String NAMES =
      """
      SELECT '192.0.2.' || n AS exporter, name
      FROM unnest(['firewall', 'edge-1', 'edge-2', 'core-1', 'core-2', 'campus', 'branch', 'lab'])
           WITH ORDINALITY t(name, n)
      """;

  /**
   * @param schema null for a lookup table, whose schema is inferred
   */
  record Sample(String dataset, @Nullable Schema schema, String query) {
    /** Writes its rows of the six hours before {@code end} as Parquet. */
    void write(Path file, long rows, Instant end, QueryLifecycle lifecycle) throws IOException {
      String filled =
          query
              .replace(
                  "$shift", "(" + (end.getEpochSecond() - SECONDS - GENERATOR_START) + ")::BIGINT")
              .replace("$end", "" + end.getEpochSecond())
              .replace("$rows", "" + rows)
              .replace("$seconds", "" + SECONDS);
      ParquetGenerator.write(
          resource("flows.sql") + resource("full-flows.sql"), filled, file, lifecycle);
    }

    Loader.Request request(Path file) {
      Loader.Repeat repeat =
          schema == null ? new Loader.Repeat.Replace() : new Loader.Repeat.Never();
      return new Loader.Request(dataset, file, dataset, FileFormat.PARQUET, schema, null, repeat);
    }
  }

  static final List<Sample> ALL =
      List.of(
          new Sample(FlowDatasets.FLOWS.id(), FlowDatasets.FLOWS, FLOWS),
          new Sample(FlowDatasets.EXPORTER_HISTORY.id(), FlowDatasets.EXPORTER_HISTORY, HISTORY),
          new Sample("exporter_names", null, NAMES));

  private SampleFlows() {}

  /** The samples with the flows cut into several writes, which a cluster spreads over its nodes. */
  static List<Sample> inWrites(int count) {
    Stream<Sample> flows =
        IntStream.range(0, count)
            .mapToObj(part -> FLOWS + "WHERE timestamp // 600 % " + count + " = " + part)
            .map(query -> new Sample(FlowDatasets.FLOWS.id(), FlowDatasets.FLOWS, query));
    return count == 1 ? ALL : Stream.concat(flows, ALL.stream().skip(1)).toList();
  }

  private static String resource(String name) throws IOException {
    return new ClassPathResource("workload/" + name).getContentAsString(UTF_8);
  }
}
