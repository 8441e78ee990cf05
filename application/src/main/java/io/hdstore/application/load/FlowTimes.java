package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.schema.ValueType;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * The times of some records of a flow format. A time before 1980 is how tools write that they know
 * none, and counts as absent.
 */
final class FlowTimes {
  private static final long ABSENT = 0;
  private static final long FIRST_MS = Epochs.FIRST_SECOND * 1000;
  private static final long MAX_DURATION_MS = 0xffff_ffffL;

  private final FlowRecords records;
  private final int size;
  private final long[] starts;
  private final long[] ends;
  private final long[] arrivals;
  private final long[] durations;

  FlowTimes(FlowRecords records) {
    this.records = records;
    size = records.source().size();
    starts = new long[size];
    ends = new long[size];
    arrivals = new long[size];
    durations = new long[size];
    Arrays.fill(durations, -1);
  }

  FlowTimes start(String... names) {
    return read(starts, names);
  }

  FlowTimes end(String... names) {
    return read(ends, names);
  }

  FlowTimes received(String... names) {
    return read(arrivals, names);
  }

  /** A duration in seconds, which comes before the end. */
  FlowTimes duration(String name) {
    Cells cells = records.cells(name);
    if (cells != null && records.read(cells, ValueType.DOUBLE) instanceof Column.Doubles seconds) {
      for (int row = 0; row < size; row++) {
        durations[row] = seconds.isNull(row) ? -1 : Math.round(1000 * seconds.values()[row]);
      }
    }
    return this;
  }

  /** Sets the flows' times. One with no start began when it ended, or else when it arrived. */
  void set() {
    for (int row = 0; row < size; row++) {
      long start =
          starts[row] != ABSENT ? starts[row] : ends[row] != ABSENT ? ends[row] : arrivals[row];
      if (start == ABSENT) {
        throw new Conversion.RowFault(row, "the flow has no time from 1980 on", false);
      }
      long duration = durations[row] >= 0 ? durations[row] : ends[row] - start;
      records.column(FlowField.START_MS).set(row, start);
      records
          .column(FlowField.DURATION_MS)
          .set(row, duration < 0 || duration > MAX_DURATION_MS ? 0 : duration);
    }
    records.set(
        FlowField.RECEIVED, row -> arrivals[row] == ABSENT ? Events.NOTHING : arrivals[row] / 1000);
  }

  private FlowTimes read(long[] times, String... names) {
    for (String name : names) {
      Cells cells = records.cells(name);
      IntToLongFunction millis = cells == null ? _ -> ABSENT : millis(cells);
      for (int row = 0; row < size; row++) {
        long time = times[row] == ABSENT ? millis.applyAsLong(row) : ABSENT;
        times[row] = time >= FIRST_MS ? time : times[row];
      }
    }
    return this;
  }

  /** A number that is no likely time in any unit is an exporter's fault, and not the file's. */
  private IntToLongFunction millis(Cells cells) {
    Column.Longs wholes = cells.wholes();
    if (wholes != null) {
      return row -> {
        long number = wholes.values()[row];
        long unit = wholes.isNull(row) ? 0 : Epochs.perSecond(number);
        return unit == 0 ? ABSENT : unit == 1 ? number * 1000 : number / (unit / 1000);
      };
    }
    Column.Longs micros = (Column.Longs) records.read(cells, ValueType.DATETIME);
    return row -> micros.isNull(row) ? ABSENT : micros.values()[row] / 1000;
  }
}
