package io.hdstore.adapters.storage.bucket;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One object, which holds a stretch of a file. Its key has the number of the state that it was
 * uploaded for, so a key that an owner has given up is never used again.
 *
 * @param digest the first half of its SHA-256, in hexadecimal
 */
public record Part(long state, int length, String digest) {
  /** The size at which files that never change are cut. */
  static final int LARGE = 32 << 20;

  /** The size at which the others are cut, so that only the end of one that grew is new. */
  static final int SMALL = 1 << 20;

  static final String FOLDER = "data/";

  private static final int DIGEST_BYTES = 16;
  private static final Pattern KEY = Pattern.compile(FOLDER + "([0-9a-f]{16})/[0-9a-f]{32}");

  static Part of(long state, MemorySegment content) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(content.asByteBuffer());
      String digest = HexFormat.of().formatHex(sha.digest(), 0, DIGEST_BYTES);
      return new Part(state, (int) content.byteSize(), digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The state in a key, or nothing for a key that is not a part's. */
  static OptionalLong stateOf(String key) {
    Matcher parts = KEY.matcher(key);
    return parts.matches()
        ? OptionalLong.of(HexFormat.fromHexDigitsToLong(parts.group(1)))
        : OptionalLong.empty();
  }

  static Part read(ByteSource source) {
    return new Part(
        source.readLong(),
        source.readCount(),
        HexFormat.of().formatHex(source.readSection().toArray(ValueLayout.JAVA_BYTE)));
  }

  public static long lengthOf(List<Part> parts) {
    return parts.stream().mapToLong(Part::length).sum();
  }

  void write(ByteSink sink) {
    sink.writeLong(state);
    sink.writeCount(length);
    sink.writeSection(HexFormat.of().parseHex(digest));
  }

  String key() {
    return FOLDER + HexFormat.of().toHexDigits(state) + "/" + digest;
  }
}
