package io.hdstore.interchange.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.sql.Result;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.ResultOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.ZoneId;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes a result as an Arrow IPC stream. */
public final class ArrowResults {
  public static final String MEDIA_TYPE = "application/vnd.apache.arrow.stream";

  /** Rows can share their bytes and Arrow's cannot, so larger groups of rows are cut. */
  private static final long BATCH_BYTES = 64 << 20;

  private ArrowResults() {}

  /**
   * Writes the rest of the result, and closes neither it nor the stream. A failure is thrown on,
   * and output that has begun then ends inside a message, because readers take a stream that just
   * stops between two batches for a whole one.
   */
  public static void write(Result result, ZoneId zone, OutputStream out) throws IOException {
    write(result, ArrowFields.schema(result.columns(), result.notices(), zone), out);
  }

  /** The same, under a schema that has more metadata. */
  public static void write(Result result, Schema schema, OutputStream out) throws IOException {
    ResultOutput output = new ResultOutput(out);
    WriteChannel channel = new WriteChannel(new OutputChannel(output));
    try (BufferAllocator allocator = new RootAllocator()) {
      MessageSerializer.serialize(channel, schema);
      ArrowBatches batches = new ArrowBatches(result, allocator, BATCH_BYTES);
      for (ArrowRecordBatch next = batches.next(); next != null; next = batches.next()) {
        try (ArrowRecordBatch batch = next) {
          MessageSerializer.serialize(channel, batch);
        }
      }
    } catch (RuntimeException failure) {
      output.spoil(failure, ArrowResults::writeCutMessage);
      throw failure;
    }
    ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
    output.finish();
  }

  private static void writeCutMessage(HdException cause, OutputBuffer out) {
    byte[] text = ("ERROR: this result is incomplete. " + cause.getMessage()).getBytes(UTF_8);
    out.putInt32(MessageSerializer.IPC_CONTINUATION_TOKEN);
    out.putInt32(Integer.reverseBytes(text.length + 8));
    out.put(text);
  }

  private record OutputChannel(ResultOutput output) implements WritableByteChannel {
    @Override
    public int write(ByteBuffer source) throws IOException {
      int length = source.remaining();
      output.put(source);
      return length;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
