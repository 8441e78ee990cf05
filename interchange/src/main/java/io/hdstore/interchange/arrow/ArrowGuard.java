package io.hdstore.interchange.arrow;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageChannelReader;
import org.apache.arrow.vector.ipc.message.MessageResult;
import org.jspecify.annotations.Nullable;

/** Checks what any Arrow input claims, since Arrow builds and allocates whatever that is. */
public final class ArrowGuard {
  static final String OVERSIZED = "claims more than it holds";

  private static final String DAMAGED = "has a damaged Arrow message";
  private static final int MAX_BATCH_ROWS = 16 << 20;

  /** The footer's length and the magic word. */
  private static final int FILE_END_BYTES = 10;

  private final Function<String, ? extends RuntimeException> malformed;

  /**
   * @param malformed makes the failure from what is wrong, such as "is cut short"
   */
  public ArrowGuard(Function<String, ? extends RuntimeException> malformed) {
    this.malformed = malformed;
  }

  /** Checks the header of a message that came over a network, and returns it. */
  public Message message(ByteBuffer header) {
    return reading(
        () -> {
          Message message = Message.getRootAsMessage(header.order(ByteOrder.LITTLE_ENDIAN));
          check(message);
          if (batchOf(message) instanceof RecordBatch batch && batch.length() > MAX_BATCH_ROWS) {
            throw malformed.apply("has a batch of more than " + MAX_BATCH_ROWS + " rows");
          }
          return message;
        });
  }

  /** The messages of a stream in a file, each checked before Arrow makes objects of it. */
  public MessageChannelReader messagesOf(InputStream stream, BufferAllocator allocator) {
    return new MessageChannelReader(new ReadChannel(Channels.newChannel(stream)), allocator) {
      @Override
      public @Nullable MessageResult readNext() throws IOException {
        MessageResult next = super.readNext();
        return next == null ? null : reading(() -> checked(next));
      }
    };
  }

  /** Checks the schema at the end of an Arrow file. Arrow itself refuses one without a footer. */
  public void checkFooter(FileChannel file) throws IOException {
    long end = file.size() - FILE_END_BYTES;
    int length = end < 0 ? 0 : bytesAt(file, end, Integer.BYTES).getInt();
    if (length > 0 && length <= end && endsAsArrow(file)) {
      if (length > SchemaClaims.MAX_BYTES) {
        throw malformed.apply(OVERSIZED);
      }
      ByteBuffer footer = bytesAt(file, end - length, length);
      var _ = reading(() -> checked(Footer.getRootAsFooter(footer).schema(), length));
    }
  }

  private static boolean endsAsArrow(FileChannel file) throws IOException {
    byte[] magic = {'A', 'R', 'R', 'O', 'W', '1'};
    return bytesAt(file, file.size() - magic.length, magic.length).equals(ByteBuffer.wrap(magic));
  }

  private static ByteBuffer bytesAt(FileChannel file, long position, int length)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    while (bytes.hasRemaining() && file.read(bytes, position + bytes.position()) >= 0) {}
    return bytes.clear();
  }

  private MessageResult checked(MessageResult result) {
    check(result.getMessage());
    return result;
  }

  private void check(Message message) {
    byte type = message.headerType();
    if (message.version() < MetadataVersion.V1
        || message.version() > MetadataVersion.V5
        || type < MessageHeader.Schema
        || type > MessageHeader.RecordBatch
        || message.bodyLength() < 0
        || (batchOf(message) instanceof RecordBatch batch && hasNegativeCounts(batch))) {
      throw malformed.apply(DAMAGED);
    }
    if (type == MessageHeader.Schema) {
      var _ = checked((Schema) message.header(new Schema()), message.getByteBuffer().limit());
    }
  }

  private Schema checked(@Nullable Schema schema, int bytes) {
    if (schema == null) {
      throw malformed.apply(DAMAGED);
    }
    new SchemaClaims(bytes, malformed).weigh(schema);
    return schema;
  }

  private <T> T reading(Supplier<T> step) {
    try {
      return step.get();
    } catch (IndexOutOfBoundsException | IllegalArgumentException _) {
      throw malformed.apply(DAMAGED);
    }
  }

  private static @Nullable Object batchOf(Message message) {
    return switch (message.headerType()) {
      case MessageHeader.RecordBatch -> message.header(new RecordBatch());
      case MessageHeader.DictionaryBatch ->
          message.header(new DictionaryBatch()) instanceof DictionaryBatch words
              ? words.data()
              : null;
      default -> null;
    };
  }

  /** Arrow only asserts that there are none. */
  private static boolean hasNegativeCounts(RecordBatch batch) {
    return batch.length() < 0
        || IntStream.range(0, batch.nodesLength())
            .mapToObj(batch::nodes)
            .anyMatch(node -> node.length() < 0 || node.nullCount() < 0);
  }
}
