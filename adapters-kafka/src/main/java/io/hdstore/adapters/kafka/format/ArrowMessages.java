package io.hdstore.adapters.kafka.format;

import io.hdstore.application.load.MessageDecoder;
import io.hdstore.application.load.MessageReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import io.hdstore.interchange.arrow.HeldStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.arrow.compression.CommonsCompressionFactory;

/** Reads messages that are each a whole Arrow IPC stream. */
public final class ArrowMessages implements MessageReader {
  private final HeldStream streams =
      new HeldStream(
          MessageDecoder.MAX_DECODED_BYTES,
          CommonsCompressionFactory.INSTANCE,
          fault -> new Refusal(null, "it " + fault));

  @Override
  public void read(List<byte[]> messages, Predicate<String> wanted, Consumer<SourceRows> sink) {
    for (byte[] message : messages) {
      streams.read(message, 0, message.length, sink);
    }
  }
}
