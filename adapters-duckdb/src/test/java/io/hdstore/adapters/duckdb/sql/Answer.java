package io.hdstore.adapters.duckdb.sql;

import io.hdstore.adapters.duckdb.sql.runtime.SqlText;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/** A result in a form that is the same for ours and for plain DuckDB's. */
record Answer(List<String> names, List<String> types, List<List<String>> rows) {
  private static final MathContext DIGITS = new MathContext(11);

  /** Rounding to these first keeps two results on one side of a tie. */
  private static final MathContext STABLE_DIGITS = new MathContext(13);

  static Answer of(Result result) {
    try (result) {
      List<List<String>> lines = new ArrayList<>();
      for (Rows rows = result.next(); rows != null; rows = result.next()) {
        for (int row = 0; row < rows.size(); row++) {
          List<String> line = new ArrayList<>();
          for (ResultColumn column : result.columns()) {
            line.add(cell(rows.column(line.size()), column.type(), row));
          }
          lines.add(line);
        }
      }
      return new Answer(
          result.columns().stream().map(ResultColumn::name).toList(),
          result.columns().stream()
              .map(column -> SqlText.type(column.type()).replace("INET", "VARCHAR"))
              .toList(),
          lines);
    }
  }

  static Answer of(ResultSet results) throws SQLException {
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
      names.add(results.getMetaData().getColumnName(i));
      types.add(
          results
              .getMetaData()
              .getColumnTypeName(i)
              .replace(" WITH TIME ZONE", "TZ")
              .replace("\"NULL\"", "INTEGER"));
    }
    List<List<String>> lines = new ArrayList<>();
    while (results.next()) {
      List<String> line = new ArrayList<>();
      for (int i = 1; i <= names.size(); i++) {
        line.add(cell(results.getObject(i)));
      }
      lines.add(line);
    }
    return new Answer(names, types, lines);
  }

  List<String> lines() {
    return rows.stream().map(row -> String.join(" | ", row)).toList();
  }

  List<String> sortedLines() {
    return lines().stream().sorted().toList();
  }

  static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
  }

  private static String cell(Column column, SqlType type, int row) {
    if (column.isNull(row)) {
      return "NULL";
    }
    if (column instanceof Column.Lists lists) {
      return IntStream.range(lists.offsets()[row], lists.offsets()[row + 1])
          .mapToObj(i -> cell(lists.elements(), type.element(), i))
          .toList()
          .toString();
    }
    Value value = Columns.value(column, Term.kind(type.name()), row);
    if (value instanceof Value.Whole whole) {
      return switch (type.name()) {
        case BOOLEAN -> Boolean.toString(whole.low() != 0);
        case DECIMAL -> new BigDecimal(whole.toBigInteger(), type.scale()).toString();
        case DATE -> LocalDate.ofEpochDay(whole.low()).toString();
        case TIME -> LocalTime.ofNanoOfDay(whole.low() * 1000).toString();
        case UUID -> new UUID(whole.high(), whole.low()).toString();
        case INTERVAL ->
            "%d month %d days -00:00:%02d"
                .formatted(whole.high() >> 32, (int) whole.high(), -whole.low() / 1_000_000);
        default -> whole.toString();
      };
    }
    if (value instanceof Value.Bytes(byte[] bytes) && type.name() == SqlType.Name.BYTES) {
      return HexFormat.of().formatHex(bytes);
    }
    return value instanceof Value.Real(double real) ? rounded(real) : value.toString();
  }

  private static String cell(Object value) throws SQLException {
    return switch (value) {
      case null -> "NULL";
      case Double real -> rounded(real);
      case Float real -> rounded(real.doubleValue());
      case OffsetDateTime time -> Long.toString(micros(time.toInstant()));
      case Timestamp time ->
          Long.toString(micros(time.toLocalDateTime().toInstant(ZoneOffset.UTC)));
      case Blob blob -> HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
      case Array array -> {
        List<String> elements = new ArrayList<>();
        for (Object element : (Object[]) array.getArray()) {
          elements.add(cell(element));
        }
        yield elements.toString();
      }
      default -> value.toString();
    };
  }

  /** Sums of doubles depend on their order in the last digits. */
  private static String rounded(double real) {
    return Double.isFinite(real)
        ? new BigDecimal(real, STABLE_DIGITS).round(DIGITS).stripTrailingZeros().toString()
        : Double.toString(real);
  }
}
