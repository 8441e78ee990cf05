package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.arrow.ArrowRecords;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageChannelReader;
import org.apache.arrow.vector.ipc.message.MessageResult;
import org.jspecify.annotations.Nullable;

/** Reads the Arrow IPC stream in an ARROW frame. */
final class ArrowPayload {
  private static final long MAX_MEMORY = 4L * Frame.MAX_PAYLOAD;
  private static final int CONTINUATION = -1;

  private ArrowPayload() {}

  static void read(PayloadReader in, Consumer<SourceRows> sink) {
    int length = in.remaining();
    int start = in.claim(0);
    checkLengths(in);
    try (BufferAllocator allocator = new RootAllocator(MAX_MEMORY);
        Messages messages =
            new Messages(new ByteArrayInputStream(in.array(), start, length), allocator);
        ArrowReader reader = new ArrowStreamReader(messages, allocator)) {
      ArrowRecords records = new ArrowRecords(reader);
      for (SourceRows rows = records.next(); rows != null; rows = records.next()) {
        sink.accept(rows);
      }
    } catch (HdException known) {
      throw known;
    } catch (Refusal refusal) {
      throw refusal.naming("an Arrow batch");
    } catch (OutOfMemoryException | OutOfMemoryError | StackOverflowError _) {
      throw in.malformed("claims more than it holds");
    } catch (IOException | RuntimeException failure) {
      // Arrow reports damaged input with unchecked exceptions of every kind.
      throw in.malformed("cannot be read as Arrow: " + failure.getMessage());
    }
  }

  /** Arrow allocates whatever length a message claims, so each must first be seen to fit. */
  private static void checkLengths(PayloadReader in) {
    while (in.remaining() > 0) {
      if (in.getInt() != CONTINUATION) {
        throw in.malformed("holds no Arrow IPC stream");
      }
      int length = in.getInt();
      if (length == 0) {
        in.checkEnd();
        return;
      }
      ByteBuffer header =
          ByteBuffer.wrap(in.array(), in.claim(Integer.toUnsignedLong(length)), length).slice();
      try {
        Message message = Message.getRootAsMessage(header);
        if (message.bodyLength() < 0 || rowsOf(message) > Frame.MAX_PAYLOAD) {
          throw in.malformed("claims more than it holds");
        }
        in.claim(message.bodyLength());
      } catch (IndexOutOfBoundsException _) {
        throw in.malformed("has a damaged Arrow message");
      }
    }
  }

  private static long rowsOf(Message message) {
    return message.headerType() == MessageHeader.RecordBatch
            && message.header(new RecordBatch()) instanceof RecordBatch batch
        ? batch.length()
        : 0;
  }

  /** Arrow leaks the body of a message that it finds damaged, so this releases what is left. */
  private static final class Messages extends MessageChannelReader {
    private final List<ReferenceManager> bodies = new ArrayList<>();

    Messages(InputStream bytes, BufferAllocator allocator) {
      super(new ReadChannel(Channels.newChannel(bytes)), allocator);
    }

    @Override
    public @Nullable MessageResult readNext() throws IOException {
      MessageResult next = super.readNext();
      if (next != null && next.getBodyBuffer() != null) {
        bodies.add(next.getBodyBuffer().getReferenceManager());
      }
      return next;
    }

    /** The reader calls this after it has closed its vectors. */
    @Override
    public void close() {
      for (ReferenceManager body : bodies) {
        if (body.getRefCount() > 0) {
          body.release(body.getRefCount());
        }
      }
    }
  }
}
