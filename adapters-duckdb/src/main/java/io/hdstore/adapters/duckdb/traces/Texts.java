package io.hdstore.adapters.duckdb.traces;

import io.hdstore.domain.column.Column;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a trace's strings into UTF-8, whatever bytes the traced program had in them. */
final class Texts {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\([\"\\\\/bfnrt]|u[dD][89abAB]\\p{XDigit}{2}\\\\u[dD][c-fC-F]\\p{XDigit}{2}"
              + "|u(?![dD][89a-fA-F])\\p{XDigit}{4})");

  private Texts() {}

  /** A byte that is no UTF-8 becomes {@code \xNN}. */
  static String decode(byte[] text, int start, int end) {
    ByteBuffer input = ByteBuffer.wrap(text, start, end - start);
    CharBuffer output = CharBuffer.allocate(4 * (end - start));
    CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    while (decoder.decode(input, output, true).isError()) {
      output.put("\\x").put(HexFormat.of().toHexDigits(input.get()));
    }
    return output.flip().toString();
  }

  /** A backslash that begins none of JSON's escapes stands for itself. */
  static String unescape(String text) {
    return text.indexOf('\\') < 0
        ? text
        : ESCAPE.matcher(text).replaceAll(it -> Matcher.quoteReplacement(meaning(it.group(1))));
  }

  static String at(Column.Bytes texts, int row) {
    int start = texts.starts()[row];
    return new String(texts.data(), start, texts.ends()[row] - start, StandardCharsets.UTF_8);
  }

  static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String meaning(String escape) {
    if (escape.length() == 1) {
      return String.valueOf("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(escape)));
    }
    String first = String.valueOf((char) HexFormat.fromHexDigits(escape, 1, 5));
    return escape.length() == 5 ? first : first + (char) HexFormat.fromHexDigits(escape, 7, 11);
  }
}
