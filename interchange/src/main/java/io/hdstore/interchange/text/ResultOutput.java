package io.hdstore.interchange.text;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.function.BiConsumer;

/**
 * The stream that a result is written to, in large pieces. A failure before the first piece leaves
 * the stream untouched, so that a door can still answer with an error of its own.
 */
public final class ResultOutput {
  private static final int PIECE_BYTES = 128 << 10;

  private final OutputBuffer buffer = new OutputBuffer();
  private final OutputStream out;
  private boolean begun;

  public ResultOutput(OutputStream out) {
    this.out = out;
  }

  public OutputBuffer buffer() {
    return buffer;
  }

  /** Appends bytes. A stream that is also a channel takes them without a copy in between. */
  public void put(ByteBuffer source) throws IOException {
    while (source.hasRemaining()) {
      if (begun && buffer.size() == 0 && out instanceof WritableByteChannel channel) {
        channel.write(source);
      } else {
        int length = Math.min(source.remaining(), PIECE_BYTES);
        source.get(buffer.reserve(length), buffer.size(), length);
        buffer.resize(buffer.size() + length);
        sendIfFull();
      }
    }
  }

  public void sendIfFull() throws IOException {
    if (buffer.size() >= PIECE_BYTES) {
      begun = true;
      buffer.drainTo(out);
    }
  }

  public void finish() throws IOException {
    buffer.drainTo(out);
    out.flush();
  }

  /**
   * Ends a result that has failed. If some of it has been sent, there follows an ending that no
   * reader of the format accepts.
   */
  public void spoil(RuntimeException failure, BiConsumer<HdException, OutputBuffer> ending) {
    if (!begun) {
      return;
    }
    ending.accept(
        failure instanceof HdException known
            ? known
            : new HdException(ErrorCode.INTERNAL_ERROR, "The query failed inside the server"),
        buffer);
    try {
      finish();
    } catch (IOException gone) {
      failure.addSuppressed(gone);
    }
  }
}
