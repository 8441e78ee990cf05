package io.hdstore.fuzz;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Several messages as one input: each follows its length, which takes two bytes. */
public final class Pieces {
  private Pieces() {}

  public static byte[] join(byte[]... pieces) {
    var out = new ByteArrayOutputStream();
    for (byte[] piece : pieces) {
      out.writeBytes(ByteBuffer.allocate(2).putChar((char) piece.length).array());
      out.writeBytes(piece);
    }
    return out.toByteArray();
  }

  /** A length that is too great takes the rest. */
  public static List<byte[]> split(byte[] input) {
    List<byte[]> pieces = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 2; ) {
      pieces.add(new byte[Math.min(in.getChar(), in.remaining())]);
      in.get(pieces.getLast());
    }
    return pieces;
  }

  /** The bytes after some that choose what to do with them. */
  public static byte[] after(byte[] bytes, int... choices) {
    var out = new ByteArrayOutputStream();
    IntStream.of(choices).forEach(out::write);
    out.writeBytes(bytes);
    return out.toByteArray();
  }
}
