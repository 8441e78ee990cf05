package io.hdstore.benchmarks.workload;

import io.hdstore.domain.flow.FlowField;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/**
 * Rows that a DuckDB macro generates.
 *
 * @param id the name of its table
 * @param folders the resource folders with its literals and tables; the first that has one counts
 * @param script defines the macro
 * @param schema hdstore's schema, as JSON
 * @param seconds the time that the rows span
 */
public record Dataset(
    String id,
    List<String> folders,
    String script,
    String macro,
    String schema,
    long rows,
    long seconds,
    long seed) {
  /** The first second of every dataset. */
  public static final long START = 1_788_660_000L;

  private static final String FLOW_FOLDER = "bootstrap/src/main/resources/workload";

  /** Six hours of the flows that the product's demo uses. */
  public static Dataset flows(Path checkout, long rows, long seed) throws IOException {
    String script = Files.readString(checkout.resolve(FLOW_FOLDER, "flows.sql"));
    String schema = Files.readString(checkout.resolve(FLOW_FOLDER, "ipflow.json"));
    return new Dataset(
        "ipflow",
        List.of("ipflow"),
        script,
        "flows",
        schema,
        rows,
        Duration.ofHours(6).toSeconds(),
        seed);
  }

  /** The same flows in the built-in flow schema, with a fifth of them IPv6. */
  public Dataset dualStack(Path checkout) throws IOException {
    String more = Files.readString(checkout.resolve(FLOW_FOLDER, "full-flows.sql"));
    return new Dataset(
        id,
        List.of("dualstack", "ipflow"),
        script + more + SqlFile.text("dualstack/macros.sql"),
        "packed_flows",
        SchemaJson.write(FlowField.schema(id)),
        rows,
        seconds,
        seed);
  }

  /** The sections of a resource in the first folder, or none if it is not there. */
  public List<SqlFile.Section> sections(String resource) {
    String path = folders.getFirst() + "/" + resource;
    return Dataset.class.getResource("/" + path) == null ? List.of() : SqlFile.sections(path);
  }

  /** A day of web requests. */
  public static Dataset webLogs(Path checkout, long rows, long seed) throws IOException {
    String script = flows(checkout, rows, seed).script() + SqlFile.text("weblog/requests.sql");
    String schema = SqlFile.text("weblog/schema.json");
    return new Dataset(
        "weblog",
        List.of("weblog"),
        script,
        "requests",
        schema,
        rows,
        Duration.ofDays(1).toSeconds(),
        seed);
  }

  public Dataset resized(long newRows, long newSeconds) {
    return new Dataset(id, folders, script, macro, schema, newRows, newSeconds, seed);
  }

  public Dataset withIpv6Fields() {
    String wider = schema.replace("\"ipv4\"", "\"ipv6\"");
    return new Dataset(id, folders, script, macro, wider, rows, seconds, seed);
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
