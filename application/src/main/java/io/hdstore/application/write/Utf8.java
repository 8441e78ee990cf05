package io.hdstore.application.write;

import io.hdstore.domain.column.EightBytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Tells whether bytes are UTF-8, for one thread. */
final class Utf8 {
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private final CharBuffer scratch = CharBuffer.allocate(256);

  static boolean isAscii(byte[] bytes, int start, int end) {
    long bits = 0;
    int at = start;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      bits |= EightBytes.at(bytes, at);
    }
    for (; at < end; at++) {
      bits |= bytes[at];
    }
    return (bits & 0x8080_8080_8080_8080L) == 0;
  }

  boolean isValid(byte[] bytes, int start, int end) {
    if (isAscii(bytes, start, end)) {
      return true;
    }
    ByteBuffer input = ByteBuffer.wrap(bytes, start, end - start);
    decoder.reset();
    CoderResult result;
    do {
      result = decoder.decode(input, scratch.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }
}
