package io.hdstore.interchange.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Values as JSON. Numbers keep all their digits, times follow ISO 8601, and what JSON has no word
 * for, such as NaN, is a string.
 */
public final class JsonText {
  /** The most digits that a double, and so a reader in JavaScript, is sure to keep. */
  public static final int SAFE_DIGITS = 15;

  private static final int ANY_LENGTH = Integer.MAX_VALUE;
  private static final Pattern LONG_NUMBER = Pattern.compile("(?<![.0-9])[0-9]{16}");
  private static final byte[] NULL = "null".getBytes(US_ASCII);
  private static final JsonFactory STRICT = new JsonFactory();

  private JsonText() {}

  /** A writer that takes null rows too. */
  static CellWriter writer(SqlType type, Column column, ZoneId zone) {
    return writer(type, column, zone, ANY_LENGTH);
  }

  /**
   * A writer for readers that round long numbers.
   *
   * @param maxBare a decimal, or an integer of a type of 64 bits or more, that has more characters
   *     than this is a string
   */
  public static CellWriter writer(SqlType type, Column column, ZoneId zone, int maxBare) {
    CellWriter values = values(type, column, zone, maxBare);
    boolean[] nulls = column.nulls();
    if (nulls == null) {
      return values;
    }
    return (row, out) -> {
      if (nulls[row]) {
        out.put(NULL);
      } else {
        values.write(row, out);
      }
    };
  }

  private static CellWriter values(SqlType type, Column column, ZoneId zone, int maxBare) {
    return switch (type.name()) {
      case BOOLEAN, SMALLINT, INTEGER -> ValueText.writer(type, column, zone);
      case BIGINT, HUGEINT, DECIMAL -> numbers(ValueText.writer(type, column, zone), maxBare);
      case REAL, DOUBLE -> {
        double[] values = ((Column.Doubles) column).values();
        CellWriter number = ValueText.writer(type, column, zone);
        CellWriter word = quoted(number);
        yield (row, out) -> (Double.isFinite(values[row]) ? number : word).write(row, out);
      }
      case ADDRESS, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL, UUID ->
          quoted(ValueText.writer(type, column, zone, TimeText.Style.ISO));
      case BYTES -> {
        CellWriter hex = ValueText.writer(type, column, zone);
        yield quoted(
            (row, out) -> {
              out.put('\\');
              hex.write(row, out);
            });
      }
      case TEXT ->
          type.equals(SqlType.BIG_INTEGER)
              ? numbers(ValueText.bytes((Column.Bytes) column), maxBare)
              : strings((Column.Bytes) column);
      case JSON -> documents((Column.Bytes) column, maxBare != ANY_LENGTH);
      case LIST ->
          arrays(Objects.requireNonNull(type.element()), (Column.Lists) column, zone, maxBare);
    };
  }

  /** Writes one row of these columns. */
  public static void writeArray(CellWriter[] cells, int row, OutputBuffer out) {
    out.put('[');
    for (int i = 0; i < cells.length; i++) {
      cells[i].write(row, out);
      out.put(i + 1 < cells.length ? ',' : ']');
    }
  }

  private static CellWriter numbers(CellWriter digits, int maxBare) {
    if (maxBare == ANY_LENGTH) {
      return digits;
    }
    return (row, out) -> {
      int start = out.size();
      digits.write(row, out);
      if (out.size() - start > maxBare) {
        out.insert(start, '"', 1);
        out.put('"');
      }
    };
  }

  private static CellWriter quoted(CellWriter text) {
    return (row, out) -> {
      out.put('"');
      text.write(row, out);
      out.put('"');
    };
  }

  private static CellWriter strings(Column.Bytes column) {
    byte[] data = column.data();
    return (row, out) -> {
      out.put('"');
      int unwritten = column.starts()[row];
      int end = column.ends()[row];
      for (int i = unwritten; i < end; i++) {
        int next = data[i] & 0xff;
        if (next < ' ' || next == '"' || next == '\\') {
          out.put(data, unwritten, i);
          unwritten = i + 1;
          writeEscape(next, out);
        }
      }
      out.put(data, unwritten, end);
      out.put('"');
    };
  }

  private static void writeEscape(int character, OutputBuffer out) {
    out.put('\\');
    switch (character) {
      case '"', '\\' -> out.put(character);
      case '\n' -> out.put('n');
      case '\t' -> out.put('t');
      default -> {
        out.put('u');
        ValueText.writeHex(character, 4, out);
      }
    }
  }

  /**
   * SQL's JSON allows more than the standard does, such as NaN. Such a document is a string, and so
   * is one with a number that its reader would round.
   */
  private static CellWriter documents(Column.Bytes column, boolean readerRounds) {
    CellWriter document = ValueText.bytes(column);
    CellWriter string = strings(column);
    return (row, out) ->
        (isStandard(column, row, readerRounds) ? document : string).write(row, out);
  }

  private static boolean isStandard(Column.Bytes column, int row, boolean readerRounds) {
    String text =
        new String(
            column.data(), column.starts()[row], column.ends()[row] - column.starts()[row], UTF_8);
    if (readerRounds && LONG_NUMBER.matcher(text).find()) {
      return false;
    }
    try (JsonParser parser = STRICT.createParser(ObjectReadContext.empty(), text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (JacksonException notStandard) {
      return false;
    }
  }

  private static CellWriter arrays(SqlType element, Column.Lists column, ZoneId zone, int maxBare) {
    CellWriter elements = writer(element, column.elements(), zone, maxBare);
    int[] offsets = column.offsets();
    return (row, out) -> {
      out.put('[');
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        if (i > offsets[row]) {
          out.put(',');
        }
        elements.write(i, out);
      }
      out.put(']');
    };
  }
}
