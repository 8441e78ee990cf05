package io.hdstore.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;

/**
 * Rows that a DuckDB macro generates.
 *
 * @param id the name of its table, and of the resource folder with its literals
 * @param script defines the macro
 * @param schema hdstore's schema, as JSON
 * @param seconds the time that the rows span
 */
public record Dataset(
    String id, String script, String macro, String schema, long rows, long seconds, long seed) {
  /** The first second of every dataset. */
  static final long START = 1_788_660_000L;

  private static final String FLOW_FOLDER = "bootstrap/src/main/resources/workload";

  /** Six hours of the flows that the product's demo uses. */
  public static Dataset flows(Path checkout, long rows, long seed) throws IOException {
    String script = Files.readString(checkout.resolve(FLOW_FOLDER, "flows.sql"));
    String schema = Files.readString(checkout.resolve(FLOW_FOLDER, "ipflow.json"));
    return new Dataset(
        "ipflow", script, "flows", schema, rows, Duration.ofHours(6).toSeconds(), seed);
  }

  /** A day of web requests. */
  public static Dataset webLogs(Path checkout, long rows, long seed) throws IOException {
    String script = flows(checkout, rows, seed).script() + SqlFile.text("weblog/requests.sql");
    String schema = SqlFile.text("weblog/schema.json");
    return new Dataset(
        "weblog", script, "requests", schema, rows, Duration.ofDays(1).toSeconds(), seed);
  }

  public Dataset resized(long newRows, long newSeconds) {
    return new Dataset(id, script, macro, schema, newRows, newSeconds, seed);
  }

  /** Differs whenever the rows do, so that files kept under this name are never stale. */
  public String name() {
    return "%s-%d-%ds-seed%d-%08x".formatted(id, rows, seconds, seed, Objects.hash(script, schema));
  }

  String select() {
    return "SELECT * FROM %s(rows := %d, seconds := %d, seed := %d)"
        .formatted(macro, rows, seconds, seed);
  }
}
