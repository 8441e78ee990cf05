package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.fault.Faults;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.arrow.ArrowGuard;
import io.hdstore.interchange.arrow.ArrowRecords;
import io.hdstore.interchange.arrow.ReleasingAllocator;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.function.LongToDoubleFunction;
import java.util.regex.Pattern;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.jspecify.annotations.Nullable;

/** Records that arrive as Arrow batches: from an Arrow file or stream, or from DuckDB. */
final class ArrowSource implements Source {
  /** A batch is read whole, so this bounds the memory outside the heap. */
  private static final long MAX_BATCH_BYTES = 2L << 30;

  /** A library names the file by its path, which for a request's body is the service's own. */
  private static final Pattern QUOTED_PATH = Pattern.compile(" ?(['\"])(/|\\w:\\\\).*\\1");

  private final Input input;
  private final String format;
  private final ArrowRecords records;
  private final LongToDoubleFunction fraction;

  /**
   * @param fraction tells from the number of rows read how much of the file that is
   */
  ArrowSource(Input input, String format, ArrowReader reader, LongToDoubleFunction fraction) {
    this.input = input;
    this.format = format;
    this.records = new ArrowRecords(input.own(reader));
    this.fraction = fraction;
  }

  static Source ofFile(Input input, String head) throws IOException {
    if (!Formats.isArrow(head)) {
      throw new Refusal(null, "it is not an Arrow file or stream");
    }
    BufferAllocator allocator = allocator(input);
    CompressionCodec.Factory codecs = CommonsCompressionFactory.INSTANCE;
    ArrowGuard guard = new ArrowGuard(fault -> new Refusal(null, "it " + fault));
    if (!head.startsWith(Formats.ARROW_FILE)) {
      return new ArrowStreams(
          input,
          () ->
              new ArrowSource(
                  input,
                  "Arrow",
                  new ArrowStreamReader(
                      guard.messagesOf(input.watchedStream(), allocator), allocator, codecs),
                  _ -> input.fraction()));
    }
    FileChannel channel = input.own(FileChannel.open(input.seekable()));
    guard.checkFooter(channel);
    ArrowReader reader = new ArrowFileReader(channel, allocator, codecs);
    double size = (double) channel.size();
    return new ArrowSource(input, "Arrow", reader, _ -> position(channel) / size);
  }

  static BufferAllocator allocator(Input input) {
    return input.own(new ReleasingAllocator(MAX_BATCH_BYTES));
  }

  /** For a fault that a library found in the file. */
  static Refusal damaged(String format, long rowsRead, Exception failure) {
    String message = Faults.reason(failure, "it is damaged");
    return new Refusal(
        rowsRead == 0 ? null : "after row " + rowsRead,
        "it cannot be read as "
            + format
            + ": "
            + QUOTED_PATH.matcher(message.lines().findFirst().orElse("")).replaceAll(""));
  }

  @Override
  public @Nullable SourceRows next() {
    try {
      return records.next();
    } catch (Refusal refusal) {
      throw refusal;
    } catch (OutOfMemoryException | OutOfMemoryError | StackOverflowError tooLarge) {
      // Arrow allocates whatever length the input claims, and only that one allocation failed.
      throw new Refusal(
          ErrorCode.LIMIT_EXCEEDED,
          "row " + (records.count() + 1),
          "a batch is damaged, or larger than memory or "
              + (MAX_BATCH_BYTES >> 30)
              + " GiB allow; write smaller batches");
    } catch (IOException | RuntimeException failure) {
      // Arrow reports damaged input with unchecked exceptions of every kind.
      throw damaged(format, records.count(), failure);
    }
  }

  @Override
  public double fraction() {
    return Math.min(1, fraction.applyAsDouble(records.count()));
  }

  @Override
  public void close() {
    input.close();
  }

  private static double position(FileChannel channel) {
    try {
      return (double) channel.position();
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
  }
}
