package io.hdstore.application.load;

import static io.hdstore.application.load.PlainText.DECLINED;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads integers and booleans, and never rounds or wraps. */
final class WholeReader implements ValueReader {
  private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,32}");

  private final ValueType type;
  private final Cells cells;
  private final Conventions conventions;
  private final long min;
  private final long max;

  WholeReader(ValueType type, Cells cells, Conventions conventions) {
    this.type = type;
    this.cells = cells;
    this.conventions = conventions;
    this.min = ValueReader.least(type);
    this.max = ValueReader.greatest(type);
  }

  /** 1 for true and 0 for false, in any letter case, and otherwise declined. */
  static long truth(Column.Bytes text, int row) {
    return spells(text, row, "true") ? 1 : spells(text, row, "false") ? 0 : DECLINED;
  }

  @Override
  public @Nullable Column asIs() {
    return cells.statedType() == type ? cells.values() : ValueReader.wholesWithin(cells, min, max);
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    long value = DECLINED;
    if (cells.values() instanceof Column.Bytes text && type == ValueType.BOOLEAN) {
      value = truth(text, row);
    } else if (cells.values() instanceof Column.Bytes text) {
      int start = text.starts()[row];
      int end = text.ends()[row];
      value = PlainText.whole(text.data(), start, end);
      long upper = value == DECLINED ? PlainText.upperUnsigned(text.data(), start, end) : 0;
      if (upper != 0 && type == ValueType.UINT64) {
        out.addWide(0, upper);
        return true;
      }
    } else if (cells.values() instanceof Column.Doubles reals) {
      double real = reals.values()[row];
      value = Math.abs(real) < 0x1p63 && real == Math.rint(real) ? (long) real : DECLINED;
    }
    if (value == DECLINED || value < min || value > max) {
      return false;
    }
    out.addLong(value);
    return true;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    try {
      Value value = Value.Whole.of(number(word, row).toBigIntegerExact());
      if (!type.holds(value)) {
        throw new Misfit();
      }
      out.add(value);
    } catch (ArithmeticException fractionalOrHuge) {
      throw new Misfit();
    }
  }

  private BigDecimal number(String word, int row) {
    if (cells.values() instanceof Column.Doubles reals && Double.isFinite(reals.values()[row])) {
      return new BigDecimal(reals.values()[row]);
    }
    if (type == ValueType.BOOLEAN) {
      return switch (word.toLowerCase(Locale.ROOT)) {
        case "true", "t", "yes", "y", "1" -> BigDecimal.ONE;
        case "false", "f", "no", "n", "0" -> BigDecimal.ZERO;
        default -> throw new Misfit();
      };
    }
    return HEX.matcher(word).matches()
        ? new BigDecimal(new BigInteger(word.substring(2), 16))
        : conventions.number(word, cells, true);
  }

  private static boolean spells(Column.Bytes text, int row, String word) {
    int start = text.starts()[row];
    boolean same = text.ends()[row] - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (text.data()[start + i] | 0x20) == word.charAt(i);
    }
    return same;
  }
}
