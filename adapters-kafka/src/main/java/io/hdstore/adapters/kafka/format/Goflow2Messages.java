package io.hdstore.adapters.kafka.format;

import com.google.protobuf.CodedInputStream;
import io.hdstore.application.load.MessageReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads goflow2's protobuf. Its second release puts a varint with the length before a flow, and its
 * first does so on request. A message may hold several such flows, or one with no length.
 */
public final class Goflow2Messages implements MessageReader {
  /** The tag of the flow's type, which comes first. As a length it is too short for a flow. */
  private static final byte FIRST_TAG = 0x08;

  private static final int MAX_ROWS = 16_384;
  private static final int SHORT_FLOW_BYTES = 64;

  @Override
  public void read(List<byte[]> messages, Predicate<String> wanted, Consumer<SourceRows> sink) {
    long bytes = messages.stream().mapToLong(message -> message.length).sum();
    int capacity = Math.clamp(Math.max(messages.size(), bytes / SHORT_FLOW_BYTES), 1, MAX_ROWS);
    Goflow2Piece piece = new Goflow2Piece(capacity, 0);
    try {
      for (byte[] message : messages) {
        CodedInputStream in = CodedInputStream.newInstance(message);
        ByteBuffer view = ByteBuffer.wrap(message);
        while (!in.isAtEnd()) {
          if (piece.isFull()) {
            sink.accept(piece.rows());
            piece = piece.next();
          }
          int outer = in.pushLimit(message[0] == FIRST_TAG ? message.length : in.readRawVarint32());
          piece.add(in, view);
          in.popLimit(outer);
        }
      }
    } catch (IOException malformed) {
      throw new Refusal(null, "it is not goflow2's protobuf: " + malformed.getMessage());
    }
    sink.accept(piece.rows());
  }
}
