package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a block's summaries. Every number is a measure, and the columns with the fewest values are
 * dimensions for as long as the size budget lasts.
 *
 * <p>Several dimensions share one pass over the rows: it fills a cell for each combination of their
 * values, and each dimension's summary is rolled up from those.
 */
public final class SummaryWriter {
  /** A block this small is scanned as fast as its summary is read. */
  private static final int MIN_ROWS = 512;

  /** The summaries of a block hold at most one cell of one measure for this many rows. */
  private static final int ROWS_PER_ENTRY = 8;

  private static final int MAX_COMBINATIONS = 1024;

  private record Dimension(Field field, CodedColumn column) {
    int width() {
      return column.distinct().length + (column.nulls() == null ? 0 : 1);
    }
  }

  private record Measured(Field field, Column column, boolean summable) {}

  private final Schema schema;
  private final int[] batchEnds;
  private final int rows;
  private final List<Dimension> dimensions = new ArrayList<>();
  private final List<Measured> measures = new ArrayList<>();

  public SummaryWriter(Schema schema, int[] batchEnds) {
    this.schema = schema;
    this.batchEnds = batchEnds.clone();
    this.rows = batchEnds[batchEnds.length - 1];
  }

  public void add(Field field, Column column, CodedColumn coded) {
    if (rows < MIN_ROWS) {
      return;
    }
    if (coded.hasFewValues() && !field.equals(schema.timeField())) {
      dimensions.add(new Dimension(field, coded));
    }
    if (column instanceof Column.Doubles) {
      measures.add(new Measured(field, column, true));
    } else if (column instanceof Column.Longs && field.kind() == Kind.WHOLE) {
      long min = IntegerCoding.code(coded.coding().value(coded.minCode()));
      long max = IntegerCoding.code(coded.coding().value(coded.maxCode()));
      measures.add(
          new Measured(field, column, min > Long.MIN_VALUE / rows && max < Long.MAX_VALUE / rows));
    }
  }

  /** The summary of each dimension, and under no dimension, the totals. */
  public Map<Optional<Field>, byte[]> write() {
    Map<Optional<Field>, byte[]> summaries = new LinkedHashMap<>();
    if (rows < MIN_ROWS) {
      return summaries;
    }
    long cellsLeft = rows / ROWS_PER_ENTRY / (measures.size() + 1);
    // Where batches are tiny, one cell stands for all of them.
    int[] sliceEnds = batchEnds.length <= cellsLeft / 2 ? batchEnds : new int[] {rows};
    cellsLeft -= sliceEnds.length;
    dimensions.sort(Comparator.comparingInt(Dimension::width));
    List<Dimension> pass = new ArrayList<>();
    long combinations = 1;
    for (Dimension dimension : dimensions) {
      cellsLeft -= (long) sliceEnds.length * dimension.width();
      if (cellsLeft < 0) {
        break;
      }
      combinations *= dimension.width();
      if (!pass.isEmpty() && combinations > Math.min(MAX_COMBINATIONS, rows / sliceEnds.length)) {
        summarize(pass, sliceEnds, summaries);
        pass.clear();
        combinations = dimension.width();
      }
      pass.add(dimension);
    }
    summarize(pass, sliceEnds, summaries);
    return summaries;
  }

  private void summarize(
      List<Dimension> pass, int[] sliceEnds, Map<Optional<Field>, byte[]> summaries) {
    int[] cellOfRow = new int[rows];
    for (int slice = 1; slice < sliceEnds.length; slice++) {
      Arrays.fill(cellOfRow, sliceEnds[slice - 1], sliceEnds[slice], slice);
    }
    int combinations = 1;
    for (Dimension dimension : pass) {
      char[] places = dimension.column().places();
      int width = dimension.width();
      for (int row = 0; row < rows; row++) {
        cellOfRow[row] = cellOfRow[row] * width + places[row];
      }
      combinations *= width;
    }
    long[] jointCounts = new long[sliceEnds.length * combinations];
    for (int cell : cellOfRow) {
      jointCounts[cell]++;
    }
    List<Cells> joint =
        measures.stream()
            .map(measure -> Cells.of(measure.column(), cellOfRow, jointCounts))
            .toList();

    if (!summaries.containsKey(Optional.empty())) {
      summaries.put(Optional.empty(), rollUp(null, joint, jointCounts, combinations, 1));
    }
    int stride = combinations;
    for (Dimension dimension : pass) {
      stride /= dimension.width();
      summaries.put(
          Optional.of(dimension.field()),
          rollUp(dimension, joint, jointCounts, combinations, stride));
    }
  }

  private byte[] rollUp(
      @Nullable Dimension dimension,
      List<Cells> joint,
      long[] jointCounts,
      int combinations,
      int stride) {
    int width = dimension == null ? 1 : dimension.width();
    int[] targets = new int[jointCounts.length];
    long[] rowCounts = new long[targets.length / combinations * width];
    for (int cell = 0; cell < targets.length; cell++) {
      targets[cell] = cell / combinations * width + cell / stride % width;
      rowCounts[targets[cell]] += jointCounts[cell];
    }
    int[] used = IntStream.range(0, rowCounts.length).filter(cell -> rowCounts[cell] > 0).toArray();

    Map<Integer, byte[]> chunks = new HashMap<>();
    for (int i = 0; i < measures.size(); i++) {
      writeMeasure(measures.get(i), joint.get(i).rollUp(targets, rowCounts.length), used, chunks);
    }
    chunks.put(
        Statistic.COUNT.of(schema.batchField()).id(),
        chunk(IntegerCoding.WHOLE, rowCounts, used, null));
    if (dimension != null) {
      chunks.put(dimension.field().id(), dimensionChunk(dimension, used));
    }
    return Summary.write(used.length, chunks);
  }

  private void writeMeasure(
      Measured measure, Cells cells, int[] used, Map<Integer, byte[]> chunks) {
    Field field = measure.field();
    boolean[] empty = null;
    if (measure.column().nulls() != null) {
      empty = new boolean[used.length];
      for (int i = 0; i < used.length; i++) {
        empty[i] = cells.counts[used[i]] == 0;
      }
    }
    Coding coding = field.kind() == Kind.REAL ? RealCoding.DOUBLES : IntegerCoding.WHOLE;
    if (field.nullable()) {
      chunks.put(
          Statistic.COUNT.of(field).id(), chunk(IntegerCoding.WHOLE, cells.counts, used, null));
    }
    if (measure.summable()) {
      chunks.put(Statistic.SUM.of(field).id(), chunk(coding, cells.sums, used, empty));
    }
    byte[] mins = chunk(coding, cells.mins, used, empty);
    chunks.put(Statistic.MIN.of(field).id(), mins);
    chunks.put(Statistic.MAX.of(field).id(), chunk(coding, cells.maxes, used, empty));
    if (field.equals(schema.timeField())) {
      chunks.put(field.id(), mins);
    }
  }

  private static byte[] dimensionChunk(Dimension dimension, int[] used) {
    long[] distinct = dimension.column().distinct();
    long[] codes = new long[used.length];
    boolean[] nulls = new boolean[used.length];
    for (int i = 0; i < used.length; i++) {
      int place = used[i] % dimension.width();
      nulls[i] = place == distinct.length;
      codes[i] = distinct[nulls[i] ? 0 : place];
    }
    return ColumnChunk.write(
        dimension.column().coding(),
        codes,
        used.length,
        dimension.column().nulls() == null ? null : nulls);
  }

  private static byte[] chunk(Coding coding, long[] cells, int[] used, boolean @Nullable [] nulls) {
    long[] codes = new long[used.length];
    for (int i = 0; i < used.length; i++) {
      codes[i] = nulls != null && nulls[i] ? 0 : cells[used[i]];
    }
    return ColumnChunk.write(coding, codes, used.length, nulls);
  }
}
