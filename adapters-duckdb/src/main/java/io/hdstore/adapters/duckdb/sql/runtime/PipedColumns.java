package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A column in a {@link Pipe}: its size, its nulls, a letter for its form, and then its arrays. */
final class PipedColumns {
  private PipedColumns() {}

  static void write(Column column, DataOutputStream out) throws IOException {
    int size = column.size();
    out.writeInt(size);
    out.writeBoolean(column.nulls() != null);
    if (column.nulls() != null) {
      byte[] nulls = new byte[size];
      for (int row = 0; row < size; row++) {
        nulls[row] = (byte) (column.isNull(row) ? 1 : 0);
      }
      out.write(nulls);
    }
    switch (column) {
      case Column.Longs longs -> {
        out.write('L');
        write(MemorySegment.ofArray(longs.values()), 8L * size, out);
      }
      case Column.Doubles doubles -> {
        out.write('D');
        write(MemorySegment.ofArray(doubles.values()), 8L * size, out);
      }
      case Column.Wides wides -> {
        out.write('W');
        write(MemorySegment.ofArray(wides.high()), 8L * size, out);
        write(MemorySegment.ofArray(wides.low()), 8L * size, out);
      }
      case Column.Bytes bytes -> {
        out.write('B');
        writeBytes(bytes, out);
      }
      case Column.Lists lists -> {
        out.write('S');
        write(MemorySegment.ofArray(lists.offsets()), 4L * (size + 1), out);
        write(lists.elements(), out);
      }
    }
  }

  static Column read(DataInputStream in) throws IOException {
    int size = in.readInt();
    boolean[] nulls = in.readBoolean() ? flags(size, in) : null;
    return switch (in.readUnsignedByte()) {
      case 'L' -> new Column.Longs(size, longs(size, in), nulls);
      case 'D' ->
          new Column.Doubles(
              size, segment(8 * size, in).toArray(ValueLayout.JAVA_DOUBLE_UNALIGNED), nulls);
      case 'W' -> new Column.Wides(size, longs(size, in), longs(size, in), nulls);
      case 'B' ->
          new Column.Bytes(size, bytes(in.readInt(), in), ints(size, in), ints(size, in), nulls);
      case 'S' -> new Column.Lists(size, ints(size + 1, in), read(in), nulls);
      default -> throw new IOException("A column has an unknown form");
    };
  }

  static byte[] bytes(int count, DataInputStream in) throws IOException {
    byte[] bytes = new byte[count];
    in.readFully(bytes);
    return bytes;
  }

  /** Rows may use little of their data, or share it many times over, so the shorter is sent. */
  private static void writeBytes(Column.Bytes column, DataOutputStream out) throws IOException {
    int size = column.size();
    int[] starts = column.starts();
    int[] ends = column.ends();
    long used = Columns.length(column, 0, size);
    if (used >= column.data().length) {
      out.writeInt(column.data().length);
      out.write(column.data());
    } else {
      out.writeInt((int) used);
      starts = new int[size];
      ends = new int[size];
      for (int row = 0, at = 0; row < size; row++) {
        starts[row] = at;
        if (!column.isNull(row)) {
          int length = column.ends()[row] - column.starts()[row];
          out.write(column.data(), column.starts()[row], length);
          at += length;
        }
        ends[row] = at;
      }
    }
    write(MemorySegment.ofArray(starts), 4L * size, out);
    write(MemorySegment.ofArray(ends), 4L * size, out);
  }

  private static void write(MemorySegment array, long bytes, DataOutputStream out)
      throws IOException {
    out.write(array.asSlice(0, bytes).toArray(ValueLayout.JAVA_BYTE));
  }

  private static boolean[] flags(int count, DataInputStream in) throws IOException {
    byte[] bytes = bytes(count, in);
    boolean[] flags = new boolean[count];
    for (int i = 0; i < count; i++) {
      flags[i] = bytes[i] != 0;
    }
    return flags;
  }

  private static long[] longs(int count, DataInputStream in) throws IOException {
    return segment(8 * count, in).toArray(ValueLayout.JAVA_LONG_UNALIGNED);
  }

  private static int[] ints(int count, DataInputStream in) throws IOException {
    return segment(4 * count, in).toArray(ValueLayout.JAVA_INT_UNALIGNED);
  }

  private static MemorySegment segment(int bytes, DataInputStream in) throws IOException {
    return MemorySegment.ofArray(bytes(bytes, in));
  }
}
