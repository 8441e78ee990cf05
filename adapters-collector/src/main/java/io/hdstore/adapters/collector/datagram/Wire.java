package io.hdstore.adapters.collector.datagram;

import io.hdstore.domain.flow.FlowColumn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads big-endian numbers in place. An array needs {@link #SLACK} bytes after its content. */
public final class Wire {
  /** Room for a word that is read from a header before its length is checked. */
  public static final int SLACK = 2 * Long.BYTES;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Wire() {}

  /** An unsigned number of 1 to 8 bytes. */
  public static long number(byte[] data, int at, int width) {
    return (long) WORDS.get(data, at) >>> (Long.SIZE - Byte.SIZE * width);
  }

  public static int u8(byte[] data, int at) {
    return data[at] & 0xff;
  }

  public static int u16(byte[] data, int at) {
    return (int) number(data, at, 2);
  }

  public static long u32(byte[] data, int at) {
    return number(data, at, 4);
  }

  /** Sets a row to the address of 4 or 16 bytes that lies here. */
  public static void address(byte[] data, int at, int width, FlowColumn column, int row) {
    if (width == 4) {
      column.set(row, u32(data, at));
    } else {
      column.setAddress(row, number(data, at, 8), number(data, at + 8, 8));
    }
  }

  public static boolean isZero(byte[] data, int from, int to) {
    int at = from;
    while (at < to && data[at] == 0) {
      at++;
    }
    return at >= to;
  }
}
