package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads addresses from text, from numbers and from 4 or 16 plain bytes. */
final class AddressReader implements ValueReader {
  private static final long LAST_IPV4 = 0xffff_ffffL;
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,39})(\\.0+)?");

  private final ValueType type;
  private final Cells cells;

  AddressReader(ValueType type, Cells cells) {
    this.type = type;
    this.cells = cells;
  }

  @Override
  public @Nullable Column asIs() {
    return cells.statedType() == type
        ? cells.values()
        : ValueReader.wholesWithin(cells, 0, LAST_IPV4);
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    Value.Address packed = packed(row);
    if (packed != null) {
      add(packed, out);
      return true;
    }
    long number = -1;
    if (cells.values() instanceof Column.Bytes text && cells.statedType() == null) {
      number = Addresses.parseIpv4(text.data(), text.starts()[row], text.ends()[row]);
    } else if (cells.values() instanceof Column.Doubles reals) {
      double real = reals.values()[row];
      number = real <= LAST_IPV4 && real == Math.rint(real) ? (long) real : -1;
    }
    if (number >= 0) {
      out.addLong(number);
    }
    return number >= 0;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    add(Addresses.parse(word).orElseGet(() -> numbered(word)), out);
  }

  private void add(Value.Address address, ColumnBuilder out) {
    if (!type.holds(address)) {
      throw new Misfit("an ipv6 field holds both families");
    }
    out.add(address);
  }

  private Value.@Nullable Address packed(int row) {
    if (cells.statedType() != ValueType.BYTES || !(cells.values() instanceof Column.Bytes bytes)) {
      return null;
    }
    int start = bytes.starts()[row];
    ByteBuffer packed = ByteBuffer.wrap(bytes.data(), start, bytes.ends()[row] - start);
    return switch (packed.remaining()) {
      case 4 -> Value.Address.ipv4(Integer.toUnsignedLong(packed.getInt()));
      case 16 -> new Value.Address(packed.getLong(), packed.getLong());
      default -> null;
    };
  }

  private Value.Address numbered(String word) {
    Matcher digits = NUMBER.matcher(word);
    BigInteger number = digits.matches() ? new BigInteger(digits.group(1)) : null;
    if (number == null || number.bitLength() > 8 * type.width()) {
      throw new Misfit();
    }
    return number.bitLength() <= Integer.SIZE
        ? Value.Address.ipv4(number.longValue())
        : new Value.Address(number.shiftRight(Long.SIZE).longValue(), number.longValue());
  }
}
