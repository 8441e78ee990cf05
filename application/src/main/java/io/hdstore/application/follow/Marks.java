package io.hdstore.application.follow;

import io.hdstore.application.write.Position;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The names and marks of the sources that stand for files. A mark is some longs in Base64. */
final class Marks {
  static final String PREFIX = "file:";
  static final char LINEAGE = '#';
  static final char SIGHTING = '@';

  private static final int KIND_AT = family(0).length();

  private Marks() {}

  /** How the sources begin of all files whose first record has this hash. */
  static String family(long first) {
    return PREFIX + HexFormat.of().toHexDigits(first);
  }

  static String source(long first, char kind, long number) {
    return family(first) + kind + HexFormat.of().toHexDigits(number);
  }

  static Stream<Position> only(char kind, List<Position> positions) {
    return positions.stream().filter(each -> each.source().indexOf(kind) == KIND_AT);
  }

  static long firstOf(Position position) {
    return HexFormat.fromHexDigitsToLong(position.source(), PREFIX.length(), KIND_AT);
  }

  static long numberOf(Position position) {
    return HexFormat.fromHexDigitsToLong(position.source().substring(KIND_AT + 1));
  }

  static String write(LongStream values) {
    long[] all = values.toArray();
    ByteBuffer bytes = ByteBuffer.allocate(all.length * Long.BYTES);
    bytes.asLongBuffer().put(all);
    return Base64.getEncoder().encodeToString(bytes.array());
  }

  static long[] read(Position position) {
    ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(position.mark()));
    long[] values = new long[bytes.remaining() / Long.BYTES];
    bytes.asLongBuffer().get(values);
    return values;
  }
}
