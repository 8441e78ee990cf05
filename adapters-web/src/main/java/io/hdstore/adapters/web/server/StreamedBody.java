package io.hdstore.adapters.web.server;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a body whose headers have gone. The writer fills one pooled native buffer while the
 * socket takes the one before, so a reply of any size makes no garbage and holds two buffers.
 */
final class StreamedBody {
  /** Large, because each costs a switch of threads, a system call and a chunk header. */
  private static final int BUFFER_BYTES = 1 << 20;

  private final Channel channel;
  private @Nullable ByteBuf filling;
  private ChannelFuture sending;

  StreamedBody(Channel channel) {
    this.channel = channel;
    this.sending = channel.newSucceededFuture();
  }

  static HdException callerHasGone() {
    return new HdException(ErrorCode.QUERY_CANCELLED, "The caller has gone");
  }

  void write(ByteBuffer source) {
    while (source.hasRemaining()) {
      if (filling == null) {
        filling = channel.alloc().directBuffer(BUFFER_BYTES, BUFFER_BYTES);
      }
      int step = Math.min(source.remaining(), filling.writableBytes());
      filling.writeBytes(source.slice(source.position(), step));
      source.position(source.position() + step);
      if (!filling.isWritable()) {
        push();
      }
    }
  }

  /** Hands what has been written to the socket, once that has taken the buffer before. */
  void push() {
    awaitSent();
    if (filling != null) {
      sending = channel.writeAndFlush(filling);
      filling = null;
    }
  }

  void finish() {
    push();
    awaitSent();
  }

  void runOnEventLoop(Runnable task) {
    channel.eventLoop().execute(task);
  }

  /** Drops what has not been sent, and closes the connection without HTTP's last chunk. */
  @SuppressWarnings("FutureReturnValueIgnored") // The closing cancels the exchange.
  void cut() {
    if (filling != null) {
      filling.release();
      filling = null;
    }
    channel.close();
  }

  private void awaitSent() {
    if (!sending.awaitUninterruptibly().isSuccess()) {
      throw callerHasGone();
    }
  }
}
