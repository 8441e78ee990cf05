package io.hdstore.application.load;

import static io.hdstore.application.load.PlainText.DECLINED;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source column as its readers see it. It is used by one thread at a time. */
final class Cells {
  private static final Set<String> NULL_WORDS =
      Set.of("", "-", "null", "none", "na", "n/a", "#n/a", "\\n");

  private final SourceColumn column;
  private Column.@Nullable Longs wholes;
  private boolean parsed;

  Cells(SourceColumn column) {
    this.column = column;
  }

  String name() {
    return column.name();
  }

  Notation notation() {
    return column.notation();
  }

  Column values() {
    return column.values();
  }

  /** The type that the file states, unless the column holds text or times. */
  @Nullable ValueType statedType() {
    return notation() instanceof Notation.Typed typed ? typed.type() : null;
  }

  /** Whether these are a table's cells, which people and spreadsheets spell in their own ways. */
  boolean areTableCells() {
    return notation() instanceof Notation.Text text && text.isCell();
  }

  /** The values, if each is null, a stated integer within a long or a plainly written one. */
  Column.@Nullable Longs wholes() {
    if (!parsed) {
      parsed = true;
      ValueType type = statedType();
      if (values() instanceof Column.Longs longs && type != null && type.isInteger()) {
        wholes = longs;
      } else if (values() instanceof Column.Bytes text && type == null) {
        wholes = parseWholes(text);
      }
    }
    return wholes;
  }

  /** A row's value, which is not null, as text. */
  String text(int row) {
    return switch (values()) {
      case Column.Bytes text ->
          new String(
              text.data(),
              text.starts()[row],
              text.ends()[row] - text.starts()[row],
              StandardCharsets.UTF_8);
      case Column.Longs longs when notation() instanceof Notation.Ticks ticks ->
          timeText(longs.values()[row], ticks.perSecond());
      case Column.Longs longs when statedType() == ValueType.BOOLEAN ->
          Boolean.toString(longs.values()[row] != 0);
      case Column.Doubles reals when statedType() == ValueType.FLOAT ->
          Float.toString((float) reals.values()[row]);
      default -> String.valueOf(Columns.value(values(), Kind.WHOLE, row));
    };
  }

  /** Whether {@link #text} gives the row as it is, with no character replaced. */
  boolean isUtf8(int row) {
    return !(values() instanceof Column.Bytes)
        || Value.of(text(row)).equals(Columns.value(values(), Kind.BYTES, row));
  }

  /** A row's text with no padding, or null if it is one of the words for a missing value. */
  @Nullable String word(int row) {
    String word = text(row).replace('\u00a0', ' ').replace('\u202f', ' ').strip();
    return word.length() <= 4 && NULL_WORDS.contains(word.toLowerCase(Locale.ROOT)) ? null : word;
  }

  private static String timeText(long ticks, long perSecond) {
    long seconds = Math.floorDiv(ticks, perSecond);
    return seconds < Instant.MIN.getEpochSecond() || seconds > Instant.MAX.getEpochSecond()
        ? seconds + " s from 1970"
        : Instant.ofEpochSecond(seconds, Epochs.nanosInSecond(ticks, perSecond)).toString();
  }

  private static Column.@Nullable Longs parseWholes(Column.Bytes text) {
    byte[] data = text.data();
    int[] starts = text.starts();
    int[] ends = text.ends();
    boolean[] nulls = text.nulls();
    int size = text.size();
    if (size > 0 && !text.isNull(0) && PlainText.whole(data, starts[0], ends[0]) == DECLINED) {
      return null;
    }
    long[] values = new long[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        long value = PlainText.whole(data, starts[row], ends[row]);
        if (value == DECLINED) {
          return null;
        }
        values[row] = value;
      }
    }
    return new Column.Longs(size, values, nulls);
  }
}
