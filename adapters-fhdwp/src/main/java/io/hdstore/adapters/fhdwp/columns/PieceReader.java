package io.hdstore.adapters.fhdwp.columns;

import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows that a {@link Piece} wrote. */
public final class PieceReader {
  private PieceReader() {}

  /** The rows, which fill the rest of the payload. */
  public static Rows read(PayloadReader in) {
    int size = in.getCount(Piece.MAX_ROWS, "rows");
    if (size == 0) {
      throw in.malformed("has no rows");
    }
    int count = in.getCount(Short.MAX_VALUE, "columns");
    if ((long) size * count > Piece.MAX_VALUES) {
      throw in.malformed(
          "has %d columns of %d rows, and the limit is %d values"
              .formatted(count, size, Piece.MAX_VALUES));
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      columns.add(column(size, in));
    }
    in.checkEnd();
    return new Rows(size, columns);
  }

  private static Column column(int size, PayloadReader in) {
    Piece.Form form = in.getOneOf(Piece.FORMS, "form of column");
    boolean[] nulls = in.getFlag() ? nulls(size, in) : null;
    long[] numbers = Numbers.read(size, in);
    return switch (form) {
      case LONGS -> new Column.Longs(size, numbers, nulls);
      case WIDES -> new Column.Wides(size, numbers, Numbers.read(size, in), nulls);
      case DOUBLES -> {
        double[] values = new double[size];
        Arrays.setAll(values, i -> Double.longBitsToDouble(numbers[i]));
        yield new Column.Doubles(size, values, nulls);
      }
      case BYTES -> bytes(numbers, nulls, in);
    };
  }

  private static boolean @Nullable [] nulls(int size, PayloadReader in) {
    int start = in.claim(Math.ceilDiv(size, 8));
    byte[] bits = in.array();
    boolean[] nulls = new boolean[size];
    boolean any = false;
    for (int i = 0; i < size; i++) {
      nulls[i] = (bits[start + (i >>> 3)] >> (i & 7) & 1) != 0;
      any |= nulls[i];
    }
    return any ? nulls : null;
  }

  private static Column bytes(long[] lengths, boolean @Nullable [] nulls, PayloadReader in) {
    int[] starts = new int[lengths.length];
    int[] ends = new int[lengths.length];
    int total = 0;
    for (int i = 0; i < lengths.length; i++) {
      if (Long.compareUnsigned(lengths[i], in.remaining() - total) > 0) {
        throw in.malformed("is cut short");
      }
      starts[i] = total;
      total += (int) lengths[i];
      ends[i] = total;
    }
    int start = in.claim(total);
    byte[] data = Arrays.copyOfRange(in.array(), start, start + total);
    return new Column.Bytes(lengths.length, data, starts, ends, nulls);
  }
}
