package io.hdstore.interchange.arrow;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Arrow type of each result column. Addresses are text, which every reader can use. */
final class ArrowFields {
  /** The most digits that Arrow's 128-bit decimal may have. */
  static final int DECIMAL_DIGITS = 38;

  private ArrowFields() {}

  static Schema schema(List<ResultColumn> columns, List<String> notices, ZoneId zone) {
    return new Schema(
        columns.stream().map(column -> field(column.name(), column.type(), zone)).toList(),
        notices.isEmpty() ? Map.of() : Map.of("notices", String.join("\n", notices)));
  }

  private static Field field(String name, SqlType type, ZoneId zone) {
    SqlType element = type.element();
    return new Field(
        name,
        FieldType.nullable(arrowType(type, zone)),
        element == null ? List.of() : List.of(field("item", element, zone)));
  }

  private static ArrowType arrowType(SqlType type, ZoneId zone) {
    return switch (type.name()) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case SMALLINT -> new ArrowType.Int(16, true);
      case INTEGER -> new ArrowType.Int(32, true);
      case BIGINT -> new ArrowType.Int(64, true);
      case HUGEINT -> new ArrowType.Decimal(DECIMAL_DIGITS, 0, 128);
      case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
      case REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case TEXT, JSON, ADDRESS, UUID -> ArrowType.Utf8.INSTANCE;
      case BYTES -> ArrowType.Binary.INSTANCE;
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, 64);
      case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      case TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, zoneName(zone));
      case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
      case LIST -> ArrowType.List.INSTANCE;
    };
  }

  /** Arrow knows regions and offsets such as {@code +01:00}, but not Java's other spellings. */
  private static String zoneName(ZoneId zone) {
    ZoneId plain = zone.normalized();
    return plain.equals(ZoneOffset.UTC) ? "UTC" : plain.getId();
  }
}
