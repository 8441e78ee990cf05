package io.hdstore.adapters.fhdwp.frame;

import io.netty.buffer.ByteBuf;
import org.jspecify.annotations.Nullable;

/** Puts frames together from bytes as they arrive. It allocates only for a checked header. */
public final class FrameAssembler {
  private final byte[] headerBytes = new byte[Frame.HEADER_LENGTH];
  private volatile int maxPayload = Frame.MAX_FIRST_PAYLOAD;
  private Frame.@Nullable Header header;
  private byte[] filling = headerBytes;
  private int filled;

  public void allowFullFrames() {
    maxPayload = Frame.MAX_PAYLOAD;
  }

  /** The next frame, or null if the bytes end before it does. */
  public @Nullable Frame next(ByteBuf bytes) {
    while (fill(bytes)) {
      Frame.Header known = header;
      filled = 0;
      if (known != null) {
        byte[] payload = filling;
        header = null;
        filling = headerBytes;
        return known.with(payload);
      }
      header = Frame.Header.parse(headerBytes, maxPayload);
      filling = new byte[header.length()];
    }
    return null;
  }

  private boolean fill(ByteBuf bytes) {
    int count = Math.min(filling.length - filled, bytes.readableBytes());
    bytes.readBytes(filling, filled, count);
    filled += count;
    return filled == filling.length;
  }
}
