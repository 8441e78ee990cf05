package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** Reads integers of up to 256 bits, and never rounds or wraps. */
record BigWholeReader(BigWhole type, Cells cells, Conventions conventions) implements ValueReader {
  private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,64}");

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    Value stored = type.place(number(word, row));
    if (!type.holds(stored)) {
      throw new Misfit();
    }
    out.add(stored);
  }

  private BigInteger number(String word, int row) {
    if (HEX.matcher(word).matches()) {
      return new BigInteger(word.substring(2), 16);
    }
    try {
      return cells.values() instanceof Column.Doubles reals && Double.isFinite(reals.values()[row])
          ? new BigDecimal(reals.values()[row]).toBigIntegerExact()
          : conventions.number(word, cells, true).toBigIntegerExact();
    } catch (ArithmeticException fractional) {
      throw new Misfit();
    }
  }
}
