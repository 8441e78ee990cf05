package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.PagePacker;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a block's summaries. Every number is a measure, and the columns with the fewest values are
 * dimensions for as long as the size budget lasts.
 */
public final class SummaryWriter {
  /** A block this small is scanned as fast as its summary is read. */
  private static final int MIN_ROWS = 512;

  /** The summaries of a block hold at most one cell of one measure for this many rows. */
  private static final int ROWS_PER_ENTRY = 8;

  private static final int MAX_COMBINATIONS = 1024;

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
    if (coded.hasFewValues() && !field.equals(schema.timeField())) {
      dimensions.add(new Dimension(field, coded));
    }
    if (column instanceof Column.Doubles) {
      measures.add(new Measured(field, column, true, false));
    } else if (column instanceof Column.Longs && field.kind() == Kind.WHOLE) {
      long min = IntegerCoding.code(coded.coding().value(coded.minCode()));
      long max = IntegerCoding.code(coded.coding().value(coded.maxCode()));
      measures.add(
          new Measured(
              field,
              column,
              min > Long.MIN_VALUE / rows && max < Long.MAX_VALUE / rows,
              min == max && coded.nullCount() == 0));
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
    int[] ends = batchEnds.length <= cellsLeft / 2 ? batchEnds : new int[] {rows};
    cellsLeft -= ends.length;
    dimensions.sort(Comparator.comparingInt(Dimension::width));
    List<Dimension> pass = new ArrayList<>();
    long combinations = 1;
    for (Dimension dimension : dimensions) {
      cellsLeft -= (long) ends.length * dimension.width();
      if (cellsLeft < 0) {
        break;
      }
      combinations *= dimension.width();
      if (!pass.isEmpty() && combinations > Math.min(MAX_COMBINATIONS, rows / ends.length)) {
        summarize(new Combinations(pass, ends), summaries);
        pass.clear();
        combinations = dimension.width();
      }
      pass.add(dimension);
    }
    summarize(new Combinations(pass, ends), summaries);
    return summaries;
  }

  private void summarize(Combinations pass, Map<Optional<Field>, byte[]> summaries) {
    List<Cells> joint = pass.cellsOf(measures);
    summaries.computeIfAbsent(Optional.empty(), _ -> rollUp(pass, null, joint));
    for (Dimension dimension : pass.dimensions()) {
      summaries.put(Optional.of(dimension.field()), rollUp(pass, dimension, joint));
    }
  }

  private byte[] rollUp(Combinations pass, @Nullable Dimension dimension, List<Cells> joint) {
    int[] targets = pass.targets(dimension);
    long[] rowCounts = pass.rowCounts(targets);
    int[] used = IntStream.range(0, rowCounts.length).filter(cell -> rowCounts[cell] > 0).toArray();

    Map<Integer, byte[]> chunks = new HashMap<>();
    for (int i = 0; i < measures.size(); i++) {
      writeMeasure(
          measures.get(i), joint.get(i).rollUp(targets, rowCounts.length), rowCounts, used, chunks);
    }
    chunks.put(
        Statistic.COUNT.of(schema.batchField()).id(),
        chunk(IntegerCoding.WHOLE, used, cell -> rowCounts[cell], null));
    if (dimension != null) {
      CodedColumn column = dimension.column();
      int width = dimension.width();
      IntPredicate isNull = column.nulls() == null ? null : cell -> dimension.isNull(cell % width);
      chunks.put(
          dimension.field().id(),
          chunk(column.coding(), used, cell -> column.distinct()[cell % width], isNull));
    }
    return Summary.write(used.length, chunks);
  }

  private void writeMeasure(
      Measured measure, Cells cells, long[] rowCounts, int[] used, Map<Integer, byte[]> chunks) {
    Field field = measure.field();
    IntToLongFunction counts =
        measure.column().nulls() == null
            ? cell -> rowCounts[cell]
            : cell -> cells.get(Statistic.COUNT, cell);
    IntPredicate isEmpty =
        measure.column().nulls() == null ? null : cell -> counts.applyAsLong(cell) == 0;
    if (field.nullable()) {
      chunks.put(Statistic.COUNT.of(field).id(), chunk(IntegerCoding.WHOLE, used, counts, null));
    }
    Coding coding = field.kind() == Kind.REAL ? RealCoding.DOUBLES : IntegerCoding.WHOLE;
    for (Statistic statistic : List.of(Statistic.SUM, Statistic.MIN, Statistic.MAX)) {
      if (statistic != Statistic.SUM || measure.summable()) {
        byte[] chunk = chunk(coding, used, cell -> cells.get(statistic, cell), isEmpty);
        chunks.put(statistic.of(field).id(), chunk);
        if (statistic == Statistic.MIN && field.equals(schema.timeField())) {
          chunks.put(field.id(), chunk);
        }
      }
    }
  }

  private static byte[] chunk(
      Coding coding, int[] cells, IntToLongFunction code, @Nullable IntPredicate isNull) {
    long[] codes = new long[cells.length];
    boolean[] nulls = new boolean[cells.length];
    for (int i = 0; i < cells.length; i++) {
      nulls[i] = isNull != null && isNull.test(cells[i]);
      codes[i] = nulls[i] ? 0 : code.applyAsLong(cells[i]);
    }
    return ColumnChunk.write(
        coding, PagePacker.pack(codes, cells.length), cells.length, isNull == null ? null : nulls);
  }
}
