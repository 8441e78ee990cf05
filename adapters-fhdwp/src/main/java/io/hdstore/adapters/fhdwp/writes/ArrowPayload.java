package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import io.hdstore.interchange.arrow.HeldStream;
import java.util.function.Consumer;
import org.apache.arrow.vector.compression.NoCompressionCodec;

/** Reads the Arrow IPC stream in an ARROW frame. */
final class ArrowPayload {
  private static final long MAX_MEMORY = 4L * Frame.MAX_PAYLOAD;

  private ArrowPayload() {}

  static void read(PayloadReader in, Consumer<SourceRows> sink) {
    int length = in.remaining();
    try {
      new HeldStream(MAX_MEMORY, NoCompressionCodec.Factory.INSTANCE, in::malformed)
          .read(in.array(), in.claim(length), length, sink);
    } catch (Refusal refusal) {
      throw refusal.naming("an Arrow batch");
    }
  }
}
