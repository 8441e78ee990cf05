package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads strings and plain bytes. It copies them, so that rows keep no file buffer alive. */
final class BytesReader implements ValueReader {
  private final boolean string;
  private final Cells cells;

  BytesReader(ValueType type, Cells cells) {
    this.string = type == ValueType.STRING;
    this.cells = cells;
  }

  @Override
  public @Nullable Column asIs() {
    return !string && cells.statedType() == ValueType.BYTES ? cells.values() : null;
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    if (!string || !(cells.values() instanceof Column.Bytes text)) {
      return false;
    }
    out.addBytes(text.data(), text.starts()[row], text.ends()[row]);
    return true;
  }

  @Override
  public void addAny(int row, ColumnBuilder out) {
    String text = cells.text(row);
    if (!string && text.startsWith("\\x")) {
      try {
        out.add(new Value.Bytes(HexFormat.of().parseHex(text, 2, text.length())));
      } catch (IllegalArgumentException notHex) {
        throw new Misfit("pairs of hex digits must follow \\x");
      }
    } else if (cells.values() instanceof Column.Bytes bytes) {
      out.addBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    } else {
      out.add(Value.of(text));
    }
  }
}
