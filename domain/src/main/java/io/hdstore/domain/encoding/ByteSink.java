package io.hdstore.domain.encoding;

import io.hdstore.domain.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing run of bytes. Fixed-width numbers are little-endian; the others are LEB128. */
public final class ByteSink {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] bytes;
  private int size;

  public ByteSink(int expectedSize) {
    bytes = new byte[expectedSize];
  }

  public int size() {
    return size;
  }

  public void writeByte(int value) {
    reserve(1)[size++] = (byte) value;
  }

  public void writeInt(int value) {
    LONGS.set(reserve(8), size, (long) value);
    size += 4;
  }

  public void writeInts(int[] values) {
    ByteBuffer.wrap(reserve(4 * values.length), size, 4 * values.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .put(values);
    size += 4 * values.length;
  }

  public void writeLong(long value) {
    LONGS.set(reserve(8), size, value);
    size += 8;
  }

  public void writeCount(int count) {
    writeUnsigned(count);
  }

  public void writeBytes(byte[] source, int start, int end) {
    System.arraycopy(source, start, reserve(end - start), size, end - start);
    size += end - start;
  }

  /** Writes the length, then the bytes. */
  public void writeSection(byte[] section) {
    writeCount(section.length);
    writeBytes(section, 0, section.length);
  }

  static int sectionSize(byte[] section) {
    return Math.ceilDiv(BitPacking.widthOf(section.length | 1), 7) + section.length;
  }

  /** Writes a byte for the kind, then the value. */
  public void writeValue(Value value) {
    switch (value) {
      case Value.Whole whole -> {
        writeByte(ByteSource.WHOLE);
        writeUnsigned(whole.high() ^ (whole.low() >> 63));
        writeUnsigned((whole.low() << 1) ^ (whole.low() >> 63));
      }
      case Value.Real real -> {
        writeByte(ByteSource.REAL);
        writeLong(Double.doubleToLongBits(real.value()));
      }
      case Value.Address address -> {
        writeByte(ByteSource.ADDRESS);
        writeUnsigned(address.high());
        writeUnsigned(address.low());
      }
      case Value.Bytes text -> {
        writeByte(ByteSource.BYTES);
        writeSection(text.bytes());
      }
    }
  }

  public byte[] toBytes() {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }

  /** Makes room for more bytes, and returns the array to write them to at {@link #size()}. */
  byte[] reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length));
    }
    return bytes;
  }

  void advance(int written) {
    size += written;
  }

  private void writeUnsigned(long value) {
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      writeByte((int) rest | 0x80);
      rest >>>= 7;
    }
    writeByte((int) rest);
  }
}
