package io.hdstore.adapters.web.mcp.tools;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What an assistant needs to write right SQL over a dataset at the first try. */
final class Hints {
  private Hints() {}

  static List<String> of(Schema dataset) {
    List<String> hints = new ArrayList<>();
    hints.add(
        "The dialect is DuckDB's, read-only, with joins, CTEs and window functions. Quote names"
            + " with \"\". / keeps the fraction and // truncates. Times are in UTC");
    hints.add(onBatches(dataset));
    if (has(dataset, field -> field.sqlType().name() == SqlType.Name.ADDRESS)) {
      hints.add(
          "An inet compares with text: ip = '10.0.0.1'. Test a network with in_network(ip,"
              + " '10.0.0.0/8'), and group by one with network(ip, 24). LIKE needs ip::VARCHAR");
    }
    if (has(dataset, field -> field.mapping() instanceof Enumeration)) {
      hints.add("A field with labels is text, and also compares with its numeric code");
    }
    if (has(dataset, field -> field.mapping() instanceof ArrayOf)) {
      hints.add("Test an array with list_contains(field, value), and expand it with unnest(field)");
    }
    if (dataset.field("tcp_flags").isPresent()) {
      hints.add(
          "has_tcp_flags(tcp_flags, 'SYN', 'ACK,RST') holds when the first are set and none of the"
              + " second. tcp_flag_names(tcp_flags) names them");
    }
    if (dataset.field("raw_bytes").isPresent() && dataset.field("sampling_rate").isPresent()) {
      hints.add("In collected flows, bytes and packets are already multiplied by sampling_rate");
    }
    return hints;
  }

  static String example(Schema dataset) {
    String table = Quote.name(dataset.id());
    Field time = dataset.timeField();
    if (time == null || !time.type().isTime()) {
      return "SELECT * FROM " + table + " LIMIT 5";
    }
    return ("SELECT time_bucket(INTERVAL 5 MINUTE, %1$s) AS bucket, count(*) FROM %2$s"
            + " WHERE %1$s >= now() - INTERVAL 1 HOUR GROUP BY 1 ORDER BY 1")
        .formatted(Quote.name(time), table);
  }

  private static String onBatches(Schema dataset) {
    Field time = dataset.timeField();
    if (dataset.isLookup()) {
      return ("A lookup table has no time. Join it, or if it lists networks, label an address"
              + " with lookup(ip, '%s', 'field')")
          .formatted(dataset.id());
    }
    if (time == null || !time.type().isTime()) {
      return "A condition on %s decides the cost, so bound it"
          .formatted(Quote.name(dataset.batchField()));
    }
    String name = Quote.name(time);
    String window =
        ("The window decides the cost, so compare %1$s itself with a time: %1$s >= '2026-09-06"
                + " 02:00:00', or %1$s >= now() - INTERVAL 1 HOUR")
            .formatted(name);
    return time.type() == ValueType.DATETIME
        ? window
        : window
            + ". It holds Unix seconds. date_trunc, time_bucket and extract take it as it is, and"
            + " other time functions need to_timestamp(%s)".formatted(name);
  }

  private static boolean has(Schema dataset, Predicate<Field> kind) {
    return dataset.shownFields().stream().anyMatch(kind);
  }
}
