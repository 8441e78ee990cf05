package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Reads exact decimal numbers, and never rounds. */
record DecimalReader(Decimal type, Cells cells, Conventions conventions) implements ValueReader {

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    if (!(cells.values() instanceof Column.Bytes text)) {
      return false;
    }
    int start = text.starts()[row];
    int end = text.ends()[row];
    boolean plain =
        PlainText.point(text.data(), start, end) < 0
            ? PlainText.whole(text.data(), start, end) != PlainText.DECLINED
            : end - start <= NumberText.MAX_LENGTH && conventions.readsPoint(cells.notation());
    if (plain) {
      add(new BigDecimal(cells.text(row)), out);
    }
    return plain;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    add(conventions.number(word, cells, false), out);
  }

  private void add(BigDecimal number, ColumnBuilder out) {
    BigDecimal scaled = number.setScale(type.scale(), RoundingMode.DOWN);
    if (scaled.compareTo(number) != 0) {
      throw new Misfit("it has more than " + type.scale() + " decimals");
    }
    if (scaled.precision() > type.precision()) {
      throw new Misfit();
    }
    out.add(Value.Whole.of(scaled.unscaledValue()));
  }
}
