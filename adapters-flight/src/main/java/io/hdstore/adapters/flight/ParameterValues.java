package io.hdstore.adapters.flight;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.interchange.arrow.ArrowBatches;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A statement's parameters as Arrow: the types that it asks for, and the values that arrive. */
final class ParameterValues {
  private ParameterValues() {}

  /**
   * Drivers cut a value down to the type asked for, so small numbers are asked for at full width.
   */
  static Schema schema(List<SqlType> types) {
    List<ResultColumn> columns = new ArrayList<>();
    for (SqlType type : types) {
      SqlType wide =
          switch (type.name()) {
            case SMALLINT, INTEGER -> SqlType.of(Name.BIGINT);
            default -> type;
          };
      columns.add(new ResultColumn("$" + (columns.size() + 1), wide));
    }
    return ArrowBatches.schema(columns, List.of(), ZoneOffset.UTC);
  }

  /** The upload's one row. Its own types count, whatever types were asked for. */
  static List<Parameter> read(Upload upload) {
    List<Parameter> parameters = List.of();
    long rows = 0;
    while (upload.next()) {
      VectorSchemaRoot batch = upload.batch();
      rows += batch.getRowCount();
      if (rows > 1) {
        throw Failures.unsupported("Bind one row of parameters, and run the statement for each");
      }
      if (batch.getRowCount() == 1) {
        parameters = batch.getFieldVectors().stream().map(vector -> first(vector, upload)).toList();
      }
    }
    return parameters;
  }

  private static Parameter first(FieldVector vector, Upload upload) {
    try {
      var encoding = vector.getField().getDictionary();
      if (encoding == null || vector.isNull(0)) {
        return encoding == null ? value(vector, 0) : new Parameter(null, null);
      }
      FieldVector entries = upload.dictionaries().lookup(encoding.getId()).getVector();
      long entry = ((BaseIntVector) vector).getValueAsLong(0);
      return value(entries, (int) Objects.checkIndex(entry, entries.getValueCount()));
    } catch (IndexOutOfBoundsException | ArithmeticException | DateTimeException failure) {
      throw HdException.invalid(
          "The parameter " + vector.getName() + " is damaged or out of range");
    }
  }

  private static Parameter value(FieldVector vector, int row) {
    SqlType type = type(vector.getField());
    return new Parameter(type, type == null || vector.isNull(row) ? null : text(vector, row));
  }

  private static @Nullable SqlType type(Field field) {
    return switch (field.getType()) {
      case ArrowType.Null _ -> null;
      case ArrowType.Bool _ -> SqlType.of(Name.BOOLEAN);
      case ArrowType.Int whole ->
          SqlType.of(
              whole.getBitWidth() == 64 && !whole.getIsSigned() ? Name.HUGEINT : Name.BIGINT);
      case ArrowType.FloatingPoint real ->
          SqlType.of(
              real.getPrecision() == FloatingPointPrecision.DOUBLE ? Name.DOUBLE : Name.REAL);
      case ArrowType.Decimal number ->
          SqlType.of(number.getScale() <= 0 ? Name.HUGEINT : Name.DECIMAL);
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> SqlType.of(Name.TEXT);
      case ArrowType.Binary _,
          ArrowType.LargeBinary _,
          ArrowType.BinaryView _,
          ArrowType.FixedSizeBinary _ ->
          SqlType.of(Name.BYTES);
      case ArrowType.Date _ -> SqlType.of(Name.DATE);
      case ArrowType.Time _ -> SqlType.of(Name.TIME);
      case ArrowType.Timestamp time ->
          SqlType.of(
              Objects.requireNonNullElse(time.getTimezone(), "").isEmpty()
                  ? Name.TIMESTAMP
                  : Name.TIMESTAMPTZ);
      case ArrowType.Duration _, ArrowType.Interval _ -> SqlType.of(Name.INTERVAL);
      case ArrowType.List _, ArrowType.LargeList _
          when field.getChildren().getFirst().getChildren().isEmpty()
              && field.getChildren().getFirst().getDictionary() == null ->
          SqlType.listOf(
              Objects.requireNonNullElse(
                  type(field.getChildren().getFirst()), SqlType.of(Name.TEXT)));
      default -> throw Failures.unsupported("A parameter cannot have the type " + field.getType());
    };
  }

  /** The value as PostgreSQL writes it. */
  private static String text(FieldVector vector, int row) {
    return switch (vector) {
      case UInt8Vector unsigned -> Long.toUnsignedString(unsigned.get(row));
      case BaseIntVector whole -> Long.toString(whole.getValueAsLong(row));
      case FloatingPointVector real -> Double.toString(real.getValueAsDouble(row));
      case DateDayVector days -> LocalDate.ofEpochDay(days.get(row)).toString();
      case DateMilliVector millis -> millis.getObject(row).toLocalDate().toString();
      case TimeStampVector ticks -> timestamp(ticks, row);
      case ListVector list ->
          array(list.getDataVector(), list.getElementStartIndex(row), list.getElementEndIndex(row));
      case LargeListVector list ->
          array(list.getDataVector(), list.getElementStartIndex(row), list.getElementEndIndex(row));
      default -> plain(vector.getField().getType(), vector.getObject(row));
    };
  }

  private static String plain(ArrowType type, Object value) {
    return switch (value) {
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      case BigDecimal number -> {
        Objects.checkIndex(Math.abs((long) number.scale()), 100);
        yield number.toPlainString();
      }
      case LocalDateTime timeOfDay -> timeOfDay.toLocalTime().toString();
      case Number ticks when type instanceof ArrowType.Time time ->
          LocalTime.MIDNIGHT.plus(ticks.longValue(), unit(time.getUnit())).toString();
      case Duration time -> interval(Period.ZERO, time);
      case Period period -> interval(period, Duration.ZERO);
      case PeriodDuration both -> interval(both.getPeriod(), both.getDuration());
      default -> value.toString();
    };
  }

  private static String timestamp(TimeStampVector vector, int row) {
    var type = (ArrowType.Timestamp) vector.getField().getType();
    String text = Instant.EPOCH.plus(vector.get(row), unit(type.getUnit())).toString();
    boolean zoned = !Objects.requireNonNullElse(type.getTimezone(), "").isEmpty();
    return text.replace("Z", zoned ? "+00" : "");
  }

  @SuppressWarnings("JavaPeriodGetDays") // SQL keeps months and days apart too.
  private static String interval(Period period, Duration time) {
    return "%s months %s days %s microseconds"
        .formatted(
            period.toTotalMonths(),
            period.getDays(),
            time.dividedBy(ChronoUnit.MICROS.getDuration()));
  }

  private static String array(FieldVector elements, long start, long end) {
    Objects.checkFromToIndex(start, end, elements.getValueCount());
    return IntStream.range((int) start, (int) end)
        .mapToObj(
            row ->
                elements.isNull(row)
                    ? "NULL"
                    : '"' + text(elements, row).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> ChronoUnit.SECONDS;
      case MILLISECOND -> ChronoUnit.MILLIS;
      case MICROSECOND -> ChronoUnit.MICROS;
      case NANOSECOND -> ChronoUnit.NANOS;
    };
  }
}
