package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a block's {@link StatisticsTable}s. It leaves out any that would not be small. */
public final class StatisticsWriter {
  /** A block this small is scanned as fast as its statistics are read. */
  private static final int MIN_ROWS = 256;

  private static final int MAX_VALUES = 4096;
  private static final int MAX_BYTES_PER_ROW = 8;

  /** The bytes of the smallest cell, which tell that a table is too large before it is made. */
  private static final int MIN_CELL_BYTES = 80;

  private final Schema schema;
  private final int rows;
  private final Map<Integer, Column> columns = new HashMap<>();
  private final Map<Integer, CodedColumn> codes = new HashMap<>();
  private long[] sorted = {};

  /** The sketches of a table's cells, and those of all its rows. */
  private record Sketches(byte[] cells, byte[] total) {}

  public StatisticsWriter(Schema schema, int rows) {
    this.schema = schema;
    this.rows = rows;
  }

  /** Takes a column that is not null throughout. */
  public void add(Field field, Column column, CodedColumn coded) {
    if (rows >= MIN_ROWS && !schema.indexes().statistics().isEmpty()) {
      columns.put(field.id(), column);
      codes.put(field.id(), coded);
    }
  }

  /** The table of each of the dataset's choices that this block can have, by its chunk's ID. */
  public Map<Integer, byte[]> write() {
    Map<Integer, byte[]> tables = new LinkedHashMap<>();
    // A measure's overall table comes last, as any other of its tables yields it at no cost.
    for (StatisticsChoice choice : schema.indexes().statistics().reversed()) {
      Column measure = columns.get(choice.measureIn(schema).id());
      if ((measure instanceof Column.Longs || measure instanceof Column.Doubles)
          && !tables.containsKey(choice.chunkId(schema))) {
        write(choice, measure, tables);
      }
    }
    tables.values().removeIf(table -> table.length > MAX_BYTES_PER_ROW * rows);
    return tables;
  }

  private void write(StatisticsChoice choice, Column measure, Map<Integer, byte[]> tables) {
    ValueCells cells = cellsOf(choice.byIn(schema));
    if (cells == null) {
      return;
    }
    Sketches distributions =
        sketches(cells, measure, () -> new Distribution(measure instanceof Column.Doubles));
    Field time = schema.timeField();
    Sketches timelines = new Sketches(new byte[0], new byte[0]);
    if (time != null) {
      if (!(columns.get(time.id()) instanceof Column.Longs times)) {
        return;
      }
      TimeScale scale = TimeScale.of(Expression.of(time));
      timelines = sketches(cells, times, () -> new Timeline(scale));
    }
    tables.put(
        choice.chunkId(schema),
        table(cells.count(), cells.values(), distributions.cells(), timelines.cells()));
    tables.putIfAbsent(
        new StatisticsChoice(choice.measure(), null).chunkId(schema),
        table(1, new byte[0], distributions.total(), timelines.total()));
  }

  private @Nullable ValueCells cellsOf(@Nullable Field by) {
    if (by == null) {
      return ValueCells.single(rows);
    }
    CodedColumn coded = codes.get(by.id());
    int most = Math.min(MAX_VALUES, MAX_BYTES_PER_ROW * rows / MIN_CELL_BYTES);
    return coded == null || coded.distinct().length > most ? null : ValueCells.of(coded);
  }

  private Sketches sketches(ValueCells cells, Column column, Supplier<Sketch> empty) {
    if (sorted.length == 0) {
      sorted = new long[rows];
    }
    int[] valueEnds = cells.sort(column, sorted);
    int[] ends = new int[cells.count()];
    ByteSink sink = new ByteSink(256 * ends.length);
    for (int cell = 0; cell < ends.length; cell++) {
      Sketch sketch = empty.get();
      sketch.addAll(sorted, cells.starts()[cell], valueEnds[cell]);
      sketch.write(sink);
      ends[cell] = sink.size();
    }
    byte[] written = sink.toBytes();
    Sketch total = empty.get();
    for (int cell = 0; cell < ends.length; cell++) {
      total.merge(written, cell == 0 ? 0 : ends[cell - 1]);
    }
    byte[] all = total.toBytes();
    return new Sketches(listed(ends, written), listed(new int[] {all.length}, all));
  }

  private static byte[] listed(int[] ends, byte[] sketches) {
    ByteSink sink = new ByteSink(4 * ends.length + sketches.length);
    sink.writeInts(ends);
    sink.writeBytes(sketches, 0, sketches.length);
    return sink.toBytes();
  }

  private static byte[] table(int cells, byte[] values, byte[] distributions, byte[] timelines) {
    ByteSink sink = new ByteSink(32 + values.length + distributions.length + timelines.length);
    sink.writeInt(cells);
    sink.writeSection(values);
    sink.writeSection(distributions);
    sink.writeSection(timelines);
    return sink.toBytes();
  }
}
