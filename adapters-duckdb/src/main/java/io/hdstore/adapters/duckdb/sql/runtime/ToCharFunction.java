package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.BIGINT;
import static io.hdstore.adapters.duckdb.sql.runtime.NativeType.VARCHAR;

import io.hdstore.domain.value.Value;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code to_char} of a date or a timestamp. */
final class ToCharFunction {
  private static final String MACRO =
      """
      CREATE MACRO to_char
        (t TIMESTAMPTZ, format) AS hd_to_char(epoch_us(t), current_setting('TimeZone'), format),
        (t TIMESTAMP, format) AS hd_to_char(epoch_us(t), '', format),
        (t DATE, format) AS
          hd_to_char(epoch_us(CAST(t AS TIMESTAMPTZ)), current_setting('TimeZone'), format)
      """;

  private ToCharFunction() {}

  static void register(Connection connection) {
    new JavaFunction(List.of(BIGINT, VARCHAR, VARCHAR), VARCHAR, ToCharFunction::body)
        .registerAs("hd_to_char", connection.pointer());
    connection.run(MACRO);
  }

  private static Function<Value[], @Nullable Value> body() {
    Map<String, TimePattern> patterns = new HashMap<>();
    Map<String, ZoneId> zones = new HashMap<>(Map.of("", ZoneOffset.UTC));
    return values -> {
      String zone = values[1].toString();
      String format = values[2].toString();
      if (format.isEmpty()) {
        return null;
      }
      Instant time = Instant.EPOCH.plus(((Value.Whole) values[0]).low(), ChronoUnit.MICROS);
      return Value.of(
          patterns
              .computeIfAbsent(format, TimePattern::new)
              .format(time.atZone(zones.computeIfAbsent(zone, ZoneId::of)), !zone.isEmpty()));
    };
  }
}
