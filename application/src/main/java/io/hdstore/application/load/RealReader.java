package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads floating-point numbers. A fraction becomes the nearest one; an integer stays exact. */
final class RealReader implements ValueReader {
  /** Integers of this many digits, and these powers of ten, are exact as doubles. */
  private static final int EXACT_DIGITS = 15;

  private final boolean single;
  private final Cells cells;
  private final Conventions conventions;
  private final boolean readsPoint;

  RealReader(ValueType type, Cells cells, Conventions conventions) {
    this.single = type == ValueType.FLOAT;
    this.cells = cells;
    this.conventions = conventions;
    this.readsPoint = conventions.readsPoint(cells.notation());
  }

  @Override
  public @Nullable Column asIs() {
    ValueType stated = cells.statedType();
    return stated == ValueType.FLOAT || (stated == ValueType.DOUBLE && !single)
        ? cells.values()
        : null;
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    double value = Double.NaN;
    Column.Longs wholes = cells.wholes();
    if (wholes != null) {
      value = exactly(wholes.values()[row]);
    } else if (cells.values() instanceof Column.Doubles reals) {
      value = (float) reals.values()[row];
    } else if (cells.values() instanceof Column.Bytes text) {
      value = plain(text.data(), text.starts()[row], text.ends()[row]);
    }
    if (!Double.isFinite(value)) {
      return false;
    }
    out.addDouble(value);
    return true;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    Double special = NumberText.special(word);
    out.addDouble(special != null ? special : nearest(word));
  }

  private double nearest(String word) {
    BigDecimal number = conventions.number(word, cells, false);
    double value = single ? number.floatValue() : number.doubleValue();
    if (Double.isInfinite(value)) {
      throw new Misfit();
    }
    String shortest = single ? Float.toString((float) value) : Double.toString(value);
    if (number.scale() == 0
        && number.compareTo(new BigDecimal(value)) != 0
        && number.compareTo(new BigDecimal(shortest)) != 0
        && word.chars().noneMatch(letter -> letter == 'e' || letter == 'E')) {
      throw new Misfit("it would lose digits");
    }
    return value == 0 && word.startsWith("-") ? -0.0 : value;
  }

  /** The value, or NaN if it needs a closer look. */
  private double exactly(long whole) {
    long limit = single ? 1L << 24 : 1L << 53;
    return whole >= -limit && whole <= limit ? (double) whole : Double.NaN;
  }

  private double plain(byte[] text, int start, int end) {
    int point = PlainText.point(text, start, end);
    if (point < 0 || !readsPoint) {
      return exactly(PlainText.whole(text, start, end));
    }
    int first = text[start] == '-' ? start + 1 : start;
    if (single || end - first - 1 > EXACT_DIGITS) {
      String number = new String(text, start, end - start, StandardCharsets.ISO_8859_1);
      return single ? Float.parseFloat(number) : Double.parseDouble(number);
    }
    long scale = Math.powExact(10L, end - point - 1);
    long digits =
        PlainText.digits(text, first, point) * scale + PlainText.digits(text, point + 1, end);
    double magnitude = (double) digits / (double) scale;
    return first == start ? magnitude : -magnitude;
  }
}
