package io.hdstore.application.traffic;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One row of a statement's answer, which is small enough to be read as objects. */
record Row(List<SqlType> types, Rows rows, int index, Traffic.KeyWriter keys) {
  @Nullable String text(int column) {
    return keys.text(types.get(column), rows.column(column), index, ZoneOffset.UTC);
  }

  List<@Nullable String> key(int first, List<Dimension> by) {
    List<@Nullable String> key = new ArrayList<>(by.size());
    for (int i = 0; i < by.size(); i++) {
      key.add(by.get(i).show(keyText(first + i)));
    }
    return key;
  }

  /** Zero for null, which is the sum of no values. */
  BigDecimal number(int column) {
    if (rows.column(column).isNull(index)) {
      return BigDecimal.ZERO;
    }
    return rows.column(column) instanceof Column.Longs longs
        ? BigDecimal.valueOf(longs.values()[index], types.get(column).scale())
        : new BigDecimal(Objects.requireNonNull(text(column)));
  }

  BigDecimal sum(int column, Measure measure) {
    if (rows.column(column) instanceof Column.Doubles doubles
        && !doubles.isNull(index)
        && !Double.isFinite(doubles.values()[index])) {
      throw new HdException(
          ErrorCode.EVALUATION_FAILED,
          "A sum of %s is %s. Filter such values out".formatted(measure.name(), text(column)));
    }
    return number(column).multiply(BigDecimal.valueOf(measure.factor()));
  }

  List<BigDecimal> sums(int first, List<Measure> measures) {
    return IntStream.range(0, measures.size())
        .mapToObj(i -> sum(first + i, measures.get(i)))
        .toList();
  }

  /** Zero and negative zero are one group, which SQL may name by either. */
  private @Nullable String keyText(int column) {
    String text = text(column);
    return rows.column(column) instanceof Column.Doubles && "-0".equals(text) ? "0" : text;
  }
}
