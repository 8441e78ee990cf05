package io.hdstore.interchange.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.function.Consumer;

/** Writes the values that every message is made of. {@link WireReader} reads them. */
final class WireWriter {
  static final int HAS_LOW = 1;
  static final int INCLUDES_LOW = 2;
  static final int HAS_HIGH = 4;
  static final int INCLUDES_HIGH = 8;
  static final int POINT = 16;

  private final ByteSink out = new ByteSink(128);

  void tag(Enum<?> constant) {
    @SuppressWarnings("EnumOrdinal") // Members of one cluster run one release.
    int ordinal = constant.ordinal();
    out.writeByte(ordinal);
  }

  void flag(boolean value) {
    out.writeByte(value ? 1 : 0);
  }

  void count(int count) {
    out.writeCount(count);
  }

  void number(long number) {
    out.writeLong(number);
  }

  void text(String text) {
    out.writeSection(text.getBytes(UTF_8));
  }

  void value(Value value) {
    out.writeValue(value);
  }

  /** A byte of flags, then the ends that the range has; a single value is written once. */
  void range(Range range) {
    Value low = range.low();
    Value high = range.high();
    boolean point = low != null && low.equals(high);
    out.writeByte(
        (low != null ? HAS_LOW : 0)
            | (range.includesLow() ? INCLUDES_LOW : 0)
            | (point ? POINT : high != null ? HAS_HIGH : 0)
            | (range.includesHigh() ? INCLUDES_HIGH : 0));
    if (low != null) {
      value(low);
    }
    if (high != null && !point) {
      value(high);
    }
  }

  void values(ValueSet values) {
    list(values.ranges(), this::range);
  }

  <T> void list(List<T> items, Consumer<T> writer) {
    count(items.size());
    items.forEach(writer);
  }

  /** Refuses to go on with a message that nobody would read. */
  void checkSize() {
    WireReader.checkSize(out.size());
  }

  byte[] toBytes() {
    checkSize();
    return out.toBytes();
  }
}
