package io.hdstore.bootstrap.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.duckdb.generator.ParquetGenerator;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.springframework.core.io.ClassPathResource;

/** The demo's flows, from the generator that the benchmark also uses. */
final class SampleFlows {
  /** Where the generator's time begins. */
  private static final long GENERATOR_START = 1_788_660_000;

  private static final long SECONDS = Duration.ofHours(6).toSeconds();

  private SampleFlows() {}

  static Schema schema() throws IOException {
    return SchemaJson.read(resource("ipflow.json"));
  }

  /** Writes flows of the six hours before {@code end} as Parquet. */
  static void write(Path file, long rows, Instant end, QueryLifecycle lifecycle)
      throws IOException {
    String query =
        "SELECT * REPLACE (timestamp + %s AS timestamp) FROM flows(rows := %s, seconds := %s)"
            .formatted(end.getEpochSecond() - SECONDS - GENERATOR_START, rows, SECONDS);
    ParquetGenerator.write(resource("flows.sql"), query, file, lifecycle);
  }

  private static String resource(String name) throws IOException {
    return new ClassPathResource("workload/" + name).getContentAsString(UTF_8);
  }
}
