package io.hdstore.adapters.duckdb.traces;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.EightBytes;
import io.hdstore.domain.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Reads JSON's values from one line of a chunk, in place. Jackson would make a string of each name
 * and decode each value, and refuses what DFTracer prints without escaping.
 */
final class Tokens {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGHS = ONES << 7;
  private static final long[] POWERS = LongStream.iterate(1, it -> 10 * it).limit(9).toArray();
  private static final int MAX_DEPTH = 100;
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][-+]?\\d++)?|-?(nan|NaN|inf|Infinity)");

  byte[] text = {};
  int at;

  /** The text of the last string or value, without quotes. */
  int start;

  int end;

  /** The last value, if it was {@link Token#WHOLE}. */
  long whole;

  enum Token {
    WHOLE,
    REAL,
    /** A string of ASCII without escapes. */
    PLAIN,
    /** Any other string. */
    ENCODED,
    /** A boolean, an object, an array, or a whole number beyond a long. */
    OTHER,
    NULL
  }

  /** The text at {@link #at} is not what JSON allows there. */
  static final class Unexpected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unexpected() {
      super(null, null, false, false);
    }
  }

  /** The next byte that is not blank, which stays to be read. */
  byte peek() {
    byte next = text[at];
    while (next <= ' ' && (next == ' ' || next == '\t' || next == '\r')) {
      next = text[++at];
    }
    return next;
  }

  void expect(char mark) {
    if (peek() != mark) {
      throw new Unexpected();
    }
    at++;
  }

  /** Moves to the next member or element, or past the closing mark. Spare commas do no harm. */
  boolean hasMore(char closing, boolean first) {
    byte next = peek();
    if (next != ',' && next != closing && !first) {
      throw new Unexpected();
    }
    while (next == ',') {
      at++;
      next = peek();
    }
    at += next == closing ? 1 : 0;
    return next != closing;
  }

  Token string() {
    expect('"');
    start = at;
    Token token = Token.PLAIN;
    for (int i = at; ; ) {
      long word = EightBytes.at(text, i);
      long quotes = (word ^ '"' * ONES) - ONES;
      long escapes = (word ^ '\\' * ONES) - ONES;
      long stops = (quotes | escapes | (word - ' ' * ONES) | word) & HIGHS;
      if (stops == 0) {
        i += 8;
        continue;
      }
      i += Long.numberOfTrailingZeros(stops) >>> 3;
      byte stop = text[i];
      if (stop == '"') {
        end = i;
        at = i + 1;
        return token;
      } else if (stop == '\n' || stop == 0) {
        at = i;
        throw new Unexpected();
      }
      token = Token.ENCODED;
      i += stop == '\\' && text[i + 1] >= ' ' ? 2 : 1;
    }
  }

  Token value() {
    if (peek() == '"') {
      return string();
    }
    start = at;
    at = digits(at);
    end = at;
    boolean isInteger = (text[at] == ',' || text[at] == '}') && isCanonical(start, end);
    return !isInteger ? rareValue(0) : fitsLong(start, end) ? Token.WHOLE : Token.OTHER;
  }

  /** Whether the text is a long as Java would print it, which {@link #whole} then is. */
  boolean isWhole(int from, int to) {
    return digits(from) == to && isCanonical(from, to) && fitsLong(from, to);
  }

  String ascii(int from, int to) {
    return new String(text, from, to - from, StandardCharsets.ISO_8859_1);
  }

  private Token rareValue(int depth) {
    int from = start;
    at = from;
    Token token = Token.OTHER;
    if (text[at] == '{' || text[at] == '[') {
      skipNested(depth);
    } else {
      while (text[at] > ' ' && text[at] != ',' && text[at] != '}' && text[at] != ']') {
        at++;
      }
      String word = ascii(from, at);
      if (digits(from) == at && isCanonical(from, at)) {
        token = fitsLong(from, at) ? Token.WHOLE : Token.OTHER;
      } else if (NUMBER.matcher(word).matches()) {
        token = Token.REAL;
      } else if (word.equals("null")) {
        token = Token.NULL;
      } else if (!word.equals("true") && !word.equals("false")) {
        at = text[at] == '\n' || text[at] == 0 ? at : from;
        throw new Unexpected();
      }
    }
    start = from;
    end = at;
    return token;
  }

  private void skipNested(int depth) {
    if (depth == MAX_DEPTH) {
      throw new Refusal(
          ErrorCode.LIMIT_EXCEEDED, null, "a value is nested more than " + MAX_DEPTH + " deep");
    }
    char closing = text[at++] == '{' ? '}' : ']';
    for (boolean first = true; hasMore(closing, first); first = false) {
      if (closing == '}') {
        string();
        expect(':');
      }
      if (peek() == '"') {
        string();
      } else {
        start = at;
        rareValue(depth + 1);
      }
    }
  }

  /** Reads a sign and digits into {@link #whole}, and says where they end. */
  private int digits(int from) {
    boolean negative = text[from] == '-';
    int i = negative ? from + 1 : from;
    long value = 0;
    for (int count = Long.BYTES; count == Long.BYTES; i += count) {
      long digits = EightBytes.at(text, i) ^ '0' * ONES;
      count = Long.numberOfTrailingZeros((digits | (digits + (0x80 - 10) * ONES)) & HIGHS) >>> 3;
      if (count > 0) {
        value =
            value * POWERS[count] + EightBytes.decimal(digits << (Long.SIZE - Byte.SIZE * count));
      }
    }
    whole = negative ? -value : value;
    return i;
  }

  private boolean isCanonical(int from, int to) {
    int first = text[from] == '-' ? from + 1 : from;
    return to > first && (text[first] != '0' || to == from + 1);
  }

  private boolean fitsLong(int from, int to) {
    boolean negative = text[from] == '-';
    return to - from <= (negative ? 20 : 19) && (whole < 0) == negative;
  }
}
