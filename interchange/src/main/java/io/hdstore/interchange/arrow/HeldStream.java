package io.hdstore.interchange.arrow;

import io.hdstore.application.fault.Faults;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.error.HdException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads an Arrow IPC stream that lies whole in memory, and may be damaged. */
public final class HeldStream {
  private static final int CONTINUATION = -1;

  private final long maxMemory;
  private final CompressionCodec.Factory codecs;
  private final Function<String, RuntimeException> malformed;

  /**
   * @param malformed makes the failure from what is wrong, such as "is cut short"
   */
  public HeldStream(
      long maxMemory,
      CompressionCodec.Factory codecs,
      Function<String, RuntimeException> malformed) {
    this.maxMemory = maxMemory;
    this.codecs = codecs;
    this.malformed = malformed;
  }

  public void read(byte[] bytes, int start, int length, Consumer<SourceRows> sink) {
    checkLengths(ByteBuffer.wrap(bytes, start, length).order(ByteOrder.LITTLE_ENDIAN));
    try (BufferAllocator allocator = new ReleasingAllocator(maxMemory);
        ArrowReader reader =
            new ArrowStreamReader(
                new ByteArrayInputStream(bytes, start, length), allocator, codecs)) {
      ArrowRecords records = new ArrowRecords(reader);
      for (SourceRows rows = next(records); rows != null; rows = next(records)) {
        sink.accept(rows);
      }
    } catch (IOException failure) {
      throw unreadable(failure);
    }
  }

  private @Nullable SourceRows next(ArrowRecords records) {
    try {
      return records.next();
    } catch (HdException | Refusal known) {
      throw known;
    } catch (OutOfMemoryException | OutOfMemoryError | StackOverflowError _) {
      throw malformed.apply(
          ArrowGuard.OVERSIZED + ", or needs more than " + (maxMemory >> 20) + " MiB");
    } catch (IOException | RuntimeException failure) {
      // Arrow reports damaged input with unchecked exceptions of every kind.
      throw unreadable(failure);
    }
  }

  private RuntimeException unreadable(Exception failure) {
    return malformed.apply("cannot be read as Arrow: " + Faults.reason(failure, "it is damaged"));
  }

  /** Arrow allocates whatever length a message claims, so each must first be seen to fit. */
  private void checkLengths(ByteBuffer in) {
    while (in.hasRemaining()) {
      if (take(in, Integer.BYTES).getInt() != CONTINUATION) {
        throw malformed.apply("holds no Arrow IPC stream");
      }
      int length = take(in, Integer.BYTES).getInt();
      if (length == 0) {
        if (in.hasRemaining()) {
          throw malformed.apply("has " + in.remaining() + " bytes too many");
        }
        return;
      }
      ByteBuffer header = take(in, Integer.toUnsignedLong(length));
      take(in, new ArrowGuard(malformed).message(header).bodyLength());
    }
  }

  private ByteBuffer take(ByteBuffer in, long length) {
    if (length > in.remaining()) {
      throw malformed.apply("is cut short");
    }
    ByteBuffer taken = in.slice(in.position(), (int) length).order(in.order());
    in.position(in.position() + (int) length);
    return taken;
  }
}
