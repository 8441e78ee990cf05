package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads strings and plain bytes. It copies those that would keep a file's buffer alive. */
final class BytesReader implements ValueReader {
  private static final String HEX = "\\x";

  private final boolean string;
  private final Cells cells;

  BytesReader(ValueType type, Cells cells) {
    this.string = type == ValueType.STRING;
    this.cells = cells;
  }

  @Override
  public @Nullable Column asIs() {
    if (!string) {
      return cells.statedType() == ValueType.BYTES ? cells.values() : null;
    }
    return !cells.areTableCells()
            && cells.values() instanceof Column.Bytes text
            && Columns.length(text, 0, text.size()) >= text.data().length
        ? text
        : null;
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    if (!(cells.values() instanceof Column.Bytes text)
        || (!string && cells.text(row).startsWith(HEX))) {
      return false;
    }
    out.addBytes(text.data(), text.starts()[row], text.ends()[row]);
    return true;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    try {
      out.add(
          word.startsWith(HEX)
              ? new Value.Bytes(HexFormat.of().parseHex(word.substring(HEX.length())))
              : Value.of(word));
    } catch (IllegalArgumentException notHex) {
      throw new Misfit("pairs of hex digits must follow " + HEX);
    }
  }
}
