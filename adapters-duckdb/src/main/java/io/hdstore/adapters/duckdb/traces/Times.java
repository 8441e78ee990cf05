package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.TraceSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Brings a trace's times to whole microseconds, and keeps what it changes as it was written. */
final class Times {
  private static final Map<String, Long> NANOS =
      Map.of("NS", 1L, "US", 1_000L, "MS", 1_000_000L, "SEC", 1_000_000_000L);
  private static final long MICROSECOND = 1_000;

  /** Enough for the year 9999. */
  private static final int BITS_OF_MICROSECONDS = 58;

  private final long nanos;
  private final List<String> converted = new ArrayList<>();

  Times(Findings findings) {
    Findings.Shape time = findings.shapes.get(TraceSchema.TIME);
    // A part of a split trace may lack the event that names the unit.
    boolean tooLate = time != null && time.bits() > BITS_OF_MICROSECONDS;
    String unit = findings.unit != null ? findings.unit : tooLate ? "NS" : "US";
    Long known = NANOS.get(unit.toUpperCase(Locale.ROOT));
    if (known == null) {
      throw new Refusal(
          null, "its time_metric is " + Refusal.quote(unit) + ", and not NS, US, MS or SEC");
    }
    nanos = known;
    for (String column : List.of(TraceSchema.TIME, TraceSchema.DURATION)) {
      Findings.Shape shape = findings.shapes.get(column);
      if (shape != null && (nanos != MICROSECOND || shape.forms().contains(Form.REAL))) {
        converted.add(column);
      }
    }
  }

  /** Changes the shapes as {@link #convert} changes the values. */
  void reshape(Map<String, Findings.Shape> shapes) {
    for (String column : converted) {
      Findings.Shape raw = Objects.requireNonNull(shapes.get(column));
      shapes.put(column, Findings.Shape.of(Form.WHOLE));
      shapes.merge(ColumnNames.RAW + column, raw, Findings.Shape::plus);
    }
  }

  List<Cells> convert(List<Cells> cells) {
    List<Cells> all = new ArrayList<>();
    for (Cells each : cells) {
      boolean isConverted = converted.contains(each.column());
      all.add(isConverted ? each.named(ColumnNames.RAW + each.column()) : each);
      if (isConverted && each.form() != Form.TEXT) {
        long[] micros = new long[each.count()];
        Arrays.setAll(micros, i -> micros(each, i));
        all.add(
            new Cells(
                each.column(), Form.WHOLE, micros.length, each.rows(), micros, Cells.NO_TEXTS));
      }
    }
    return all;
  }

  List<String> notices() {
    return converted.stream()
        .map(it -> it + " is in whole microseconds, and " + ColumnNames.RAW + it + " as written")
        .toList();
  }

  private long micros(Cells cells, int index) {
    double about = cells.real(index) * ((double) nanos / MICROSECOND);
    if (!(Math.abs(about) < 0x1p63)) {
      throw new Refusal(null, "it has a " + cells.column() + " of " + cells.real(index));
    } else if (cells.form() == Form.REAL) {
      return Math.round(about);
    }
    long value = cells.values()[index];
    return nanos < MICROSECOND ? Math.floorDiv(value, MICROSECOND) : value * (nanos / MICROSECOND);
  }
}
