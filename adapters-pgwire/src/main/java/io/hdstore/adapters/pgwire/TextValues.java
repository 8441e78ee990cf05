package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneId;

/** PostgreSQL's text format, which differs from the other doors' for booleans and arrays. */
final class TextValues {
  private static final byte[] NULL = "NULL".getBytes(US_ASCII);

  private TextValues() {}

  static CellWriter writer(SqlType type, Column column, ZoneId zone) {
    if (type.name() == SqlType.Name.BOOLEAN) {
      long[] values = ((Column.Longs) column).values();
      return (row, out) -> out.put(values[row] == 0 ? 'f' : 't');
    }
    SqlType element = PgType.arrayElement(type);
    return element == null
        ? ValueText.writer(type, column, zone)
        : arrays(element, (Column.Lists) column, zone);
  }

  private static CellWriter arrays(SqlType type, Column.Lists column, ZoneId zone) {
    CellWriter elements = writer(type, column.elements(), zone);
    int[] offsets = column.offsets();
    OutputBuffer element = new OutputBuffer();
    return (row, out) -> {
      out.put('{');
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        if (i > offsets[row]) {
          out.put(',');
        }
        if (column.elements().isNull(i)) {
          out.put(NULL);
        } else {
          element.resize(0);
          elements.write(i, element);
          writeElement(element.array(), element.size(), out);
        }
      }
      out.put('}');
    };
  }

  /** Writes an element of an array, in quotes if it could be read as anything else. */
  static void writeElement(byte[] text, int length, OutputBuffer out) {
    if (!needsQuotes(text, length)) {
      out.put(text, 0, length);
      return;
    }
    out.put('"');
    for (int i = 0; i < length; i++) {
      if (text[i] == '"' || text[i] == '\\') {
        out.put('\\');
      }
      out.put(text[i]);
    }
    out.put('"');
  }

  private static boolean needsQuotes(byte[] text, int length) {
    boolean spellsNull = length == NULL.length;
    for (int i = 0; i < length; i++) {
      if ("{},\"\\ \t\n\r\f\013".indexOf(text[i]) >= 0) {
        return true;
      }
      spellsNull = spellsNull && Character.toUpperCase(text[i]) == NULL[i];
    }
    return spellsNull || length == 0;
  }
}
