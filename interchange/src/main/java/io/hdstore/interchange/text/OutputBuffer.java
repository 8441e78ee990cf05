package io.hdstore.interchange.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes on their way out, in an array that grows and is used again. */
public final class OutputBuffer {
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private byte[] bytes = new byte[256];
  private int size;

  public int size() {
    return size;
  }

  /** The bytes so far, up to {@link #size()}. The next write may replace the array. */
  public byte[] array() {
    return bytes;
  }

  /** Makes room for more bytes, and returns the array to write them to at {@link #size()}. */
  public byte[] reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
    return bytes;
  }

  /** Drops the bytes from there on, or takes in those that were written to reserved room. */
  public void resize(int newSize) {
    size = newSize;
  }

  public void put(int oneByte) {
    reserve(1)[size++] = (byte) oneByte;
  }

  public void put(byte[] source) {
    put(source, 0, source.length);
  }

  public void put(byte[] source, int start, int end) {
    System.arraycopy(source, start, reserve(end - start), size, end - start);
    size += end - start;
  }

  public void put(String text) {
    put(text.getBytes(UTF_8));
  }

  /** Writes two bytes in network order. */
  public void putInt16(int value) {
    SHORTS.set(reserve(2), size, (short) value);
    size += 2;
  }

  /** Writes four bytes in network order. */
  public void putInt32(int value) {
    INTS.set(reserve(4), size, value);
    size += 4;
  }

  /** Writes eight bytes in network order. */
  public void putInt64(long value) {
    LONGS.set(reserve(8), size, value);
    size += 8;
  }

  /** Replaces four bytes, such as a length that was not known when its place was written. */
  public void setInt32(int position, int value) {
    INTS.set(bytes, position, value);
  }

  /** Puts copies of a byte in front of the bytes from {@code position} on. */
  public void insert(int position, int oneByte, int count) {
    reserve(count);
    System.arraycopy(bytes, position, bytes, position + count, size - position);
    Arrays.fill(bytes, position, position + count, (byte) oneByte);
    size += count;
  }

  /** Writes all the bytes in one call, and leaves the buffer empty. */
  public void drainTo(OutputStream out) throws IOException {
    int length = size;
    size = 0;
    out.write(bytes, 0, length);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
