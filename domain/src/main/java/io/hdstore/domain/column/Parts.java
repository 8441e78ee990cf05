package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in several parts with the same columns, from which runs of rows are picked. */
public final class Parts {
  /** Below this length, a loop copies a run faster than a call does. */
  private static final int SHORT_RUN = 8;

  private final List<Rows> parts;

  /** Stretches of neighbouring rows, each within one part. */
  public static final class Runs {
    private int[] entries = new int[48];
    private int count;
    private int rows;

    public void add(int part, int start, int length) {
      if (3 * count == entries.length) {
        entries = Arrays.copyOf(entries, 2 * entries.length);
      }
      entries[3 * count] = part;
      entries[3 * count + 1] = start;
      entries[3 * count++ + 2] = length;
      rows = Math.addExact(rows, length);
    }

    public int count() {
      return count;
    }

    public int rows() {
      return rows;
    }

    public int part(int run) {
      return entries[3 * run];
    }

    public int start(int run) {
      return entries[3 * run + 1];
    }

    public int length(int run) {
      return entries[3 * run + 2];
    }
  }

  public Parts(List<Rows> parts) {
    this.parts = List.copyOf(parts);
  }

  /** One run for each part. */
  public Runs all() {
    Runs runs = new Runs();
    for (int part = 0; part < parts.size(); part++) {
      runs.add(part, 0, parts.get(part).size());
    }
    return runs;
  }

  /** One column of the runs' rows. It is wide only if one of their values needs that. */
  public Column pick(int column, Kind kind, Runs runs) {
    return pick(column, kind, runs, () -> new long[runs.rows()]);
  }

  /**
   * @param longs gives the array for a column of plain longs
   */
  public Column pick(int column, Kind kind, Runs runs, Supplier<long[]> longs) {
    Column[] columns = new Column[parts.size()];
    Arrays.setAll(columns, part -> parts.get(part).column(column));
    if (runs.count() > 0
        && Arrays.stream(columns)
            .allMatch(each -> each instanceof Column.Longs && each.nulls() == null)) {
      return pickLongs(
          Arrays.stream(columns).map(each -> ((Column.Longs) each).values()).toArray(long[][]::new),
          runs,
          longs.get());
    }
    ColumnBuilder builder = new ColumnBuilder(kind, runs.rows());
    builder.expectBytes(bytesToCopy(columns, runs));
    for (int run = 0; run < runs.count(); run++) {
      builder.addRange(
          columns[runs.part(run)], runs.start(run), runs.start(run) + runs.length(run));
    }
    return builder.build();
  }

  private static long bytesToCopy(Column[] columns, Runs runs) {
    long total = 0;
    for (int run = 0; run < runs.count(); run++) {
      if (columns[runs.part(run)] instanceof Column.Bytes bytes) {
        long length = Columns.length(bytes, runs.start(run), runs.start(run) + runs.length(run));
        total += Math.min(length, bytes.data().length);
      }
    }
    return total;
  }

  /** The runs' rows in this order, for any column. Each value is copied once. */
  public IntFunction<Column> reordered(Runs runs, int[] order, IntFunction<Kind> kinds) {
    long[] places = new long[runs.rows()];
    for (int run = 0, at = 0; run < runs.count(); run++) {
      long place = ((long) runs.part(run) << Integer.SIZE) | runs.start(run);
      for (int left = runs.length(run); left > 0; left--) {
        places[at++] = place++;
      }
    }
    int[] partOf = new int[order.length];
    int[] rowOf = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      partOf[i] = (int) (places[order[i]] >>> Integer.SIZE);
      rowOf[i] = (int) places[order[i]];
    }
    return column ->
        parts.stream().allMatch(part -> part.column(column) instanceof Column.Longs)
            ? gather(column, partOf, rowOf)
            : Columns.take(pick(column, kinds.apply(column), runs), order, order.length);
  }

  private Column gather(int column, int[] partOf, int[] rowOf) {
    long[][] sources = new long[parts.size()][];
    boolean[] @Nullable [] marks = new boolean[parts.size()][];
    Arrays.setAll(sources, part -> ((Column.Longs) parts.get(part).column(column)).values());
    Arrays.setAll(marks, part -> parts.get(part).column(column).nulls());
    long[] values = new long[rowOf.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = sources[partOf[i]][rowOf[i]];
    }
    if (Arrays.stream(marks).allMatch(Objects::isNull)) {
      return Column.Longs.of(values);
    }
    boolean[] nulls = new boolean[values.length];
    for (int i = 0; i < nulls.length; i++) {
      boolean[] source = marks[partOf[i]];
      nulls[i] = source != null && source[rowOf[i]];
    }
    return new Column.Longs(values.length, values, nulls);
  }

  private static Column pickLongs(long[][] parts, Runs runs, long[] values) {
    for (int run = 0, at = 0; run < runs.count(); at += runs.length(run++)) {
      long[] source = parts[runs.part(run)];
      int start = runs.start(run);
      int length = runs.length(run);
      if (length >= SHORT_RUN) {
        System.arraycopy(source, start, values, at, length);
      } else {
        for (int i = 0; i < length; i++) {
          values[at + i] = source[start + i];
        }
      }
    }
    return Column.Longs.of(values);
  }
}
