package io.hdstore.adapters.duckdb.traces;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.value.Kind;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spreads cells over a column, with null in the rows that have none. A later cell wins its row. */
final class Spread {
  private Spread() {}

  static Column of(Kind kind, int size, List<Cells> cells) {
    boolean[] nulls = nulls(size, cells);
    return switch (kind) {
      case WHOLE, ADDRESS -> new Column.Longs(size, longs(size, cells), nulls);
      case REAL -> new Column.Doubles(size, reals(size, cells), nulls);
      case BYTES -> texts(size, cells, nulls);
    };
  }

  private static boolean @Nullable [] nulls(int size, List<Cells> cells) {
    if (cells.stream().anyMatch(each -> each.count() == size)) {
      return null;
    }
    boolean[] nulls = new boolean[size];
    Arrays.fill(nulls, true);
    for (Cells each : cells) {
      for (int i = 0; i < each.count(); i++) {
        nulls[(int) each.rows()[i]] = false;
      }
    }
    return nulls;
  }

  private static long[] longs(int size, List<Cells> cells) {
    if (cells.size() == 1 && cells.getFirst().count() == size) {
      return cells.getFirst().values();
    }
    long[] values = new long[size];
    for (Cells each : cells) {
      for (int i = 0; i < each.count(); i++) {
        values[(int) each.rows()[i]] = each.values()[i];
      }
    }
    return values;
  }

  private static double[] reals(int size, List<Cells> cells) {
    double[] values = new double[size];
    for (Cells each : cells) {
      for (int i = 0; i < each.count(); i++) {
        values[(int) each.rows()[i]] = each.real(i);
      }
    }
    return values;
  }

  /** Rows with the same text share its bytes. */
  private static Column texts(int size, List<Cells> cells, boolean @Nullable [] nulls) {
    ByteSink data = new ByteSink(0);
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (Cells any : cells) {
      Cells each = any.asTexts();
      Column.Bytes texts = each.texts();
      int shift = data.size();
      data.writeBytes(texts.data(), 0, texts.ends()[texts.size() - 1]);
      for (int i = 0; i < each.count(); i++) {
        int row = (int) each.rows()[i];
        starts[row] = shift + texts.starts()[(int) each.values()[i]];
        ends[row] = shift + texts.ends()[(int) each.values()[i]];
      }
    }
    return new Column.Bytes(size, data.toBytes(), starts, ends, nulls);
  }
}
