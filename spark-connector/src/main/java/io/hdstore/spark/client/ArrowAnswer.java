package io.hdstore.spark.client;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.spark.TaskKilledException;
import org.apache.spark.sql.util.ArrowUtils;
import org.jspecify.annotations.Nullable;

/** A query's batches. A stream that lacks Arrow's end marker is an error. */
public final class ArrowAnswer implements AutoCloseable {
  private static final Pattern CAP = Pattern.compile("([0-9]+) rows.{1,4}HD_SQL_MAX_ROWS");

  private final Exchange exchange;
  private final BufferAllocator allocator =
      ArrowUtils.rootAllocator().newChildAllocator("hdstore", 0, Long.MAX_VALUE);
  private final ArrowStreamReader reader;
  private boolean ended;
  private long rows;

  ArrowAnswer(Exchange exchange) {
    this.exchange = exchange;
    this.reader = new ArrowStreamReader(new Unending(exchange.body()), allocator);
  }

  /** The next batch, in the same vectors as the last, or null at the end. */
  public @Nullable VectorSchemaRoot next() {
    VectorSchemaRoot batch = load();
    if (batch != null) {
      rows += batch.getRowCount();
      // A service that caps its answers says so only in a notice.
      Matcher cap = CAP.matcher(batch.getSchema().getCustomMetadata().getOrDefault("notices", ""));
      if (cap.find() && rows >= Long.parseLong(cap.group(1))) {
        throw new HdstoreException(
            "limit_exceeded",
            "HD_SQL_MAX_ROWS cuts a partition at %s rows. Raise it, or lower the option partitionRows"
                .formatted(cap.group(1)));
      }
    }
    return batch;
  }

  private @Nullable VectorSchemaRoot load() {
    try {
      if (!ended && reader.loadNextBatch()) {
        return reader.getVectorSchemaRoot();
      }
      ended = true;
      exchange.finish();
      return null;
    } catch (TaskKilledException killed) {
      throw killed;
    } catch (IOException | RuntimeException failure) {
      throw exchange.explain(failure);
    }
  }

  @Override
  public void close() throws IOException {
    try (allocator;
        reader) {
      exchange.close();
    }
  }

  /** Arrow takes a stream that stops between batches for whole, and never reads past its marker. */
  private record Unending(ReadableByteChannel body) implements ReadableByteChannel {
    @Override
    public int read(ByteBuffer target) throws IOException {
      int length = body.read(target);
      if (length < 0) {
        throw new EOFException("The Arrow stream was cut short");
      }
      return length;
    }

    @Override
    public boolean isOpen() {
      return body.isOpen();
    }

    @Override
    public void close() {}
  }
}
