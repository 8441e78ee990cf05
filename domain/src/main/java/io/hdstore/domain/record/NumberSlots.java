package io.hdstore.domain.record;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers, times and addresses in records: big-endian, and in two's complement if signed. */
final class NumberSlots {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private NumberSlots() {}

  static Column read(Slot slot, byte[] records, int from, int count, boolean @Nullable [] nulls) {
    ValueType type = typeInRecord(slot);
    int at = from + slot.offset();
    if (slot.width() == 16) {
      ColumnBuilder wides = new ColumnBuilder(type.kind(), count);
      for (int row = 0; row < count; row++, at += slot.stride()) {
        if (nulls != null && nulls[row]) {
          wides.addNull();
        } else {
          wides.addWide((long) LONGS.get(records, at), (long) LONGS.get(records, at + 8));
        }
      }
      return wides.build();
    }
    long[] values = new long[count];
    long mask = isSigned(type) ? -1 : -1L >>> (64 - 8 * slot.width());
    long signs = 0;
    for (int row = 0; row < count; row++, at += slot.stride()) {
      values[row] = get(records, at, slot.width()) & mask;
      signs |= values[row];
    }
    if (type.kind() == Kind.REAL) {
      double[] reals = new double[count];
      Arrays.setAll(reals, row -> real(values[row], type));
      return new Column.Doubles(count, reals, nulls);
    }
    return signs < 0 && type == ValueType.UINT64
        ? new Column.Wides(count, new long[count], values, nulls)
        : new Column.Longs(count, values, nulls);
  }

  static void write(Slot slot, Column column, byte[] records) {
    ValueType type = typeInRecord(slot);
    boolean address = type.kind() == Kind.ADDRESS;
    for (int row = 0, at = slot.offset(); row < column.size(); row++, at += slot.stride()) {
      if (column.isNull(row)) {
        continue;
      }
      long high;
      long low;
      if (column instanceof Column.Doubles reals) {
        high = 0;
        low = bits(reals.values()[row], type);
      } else if (column instanceof Column.Wides wides) {
        high = wides.high()[row];
        low = wides.low()[row];
      } else {
        long value = ((Column.Longs) column).values()[row];
        high = address ? 0 : value >> 63;
        low = address ? value | Value.Address.IPV4_PREFIX : value;
      }
      if (!fits(type, high, low)) {
        Value value = Columns.value(column, type.kind(), row);
        throw new RecordFault(
            row, slot.field(), "cannot hold \"%s\" in %d bytes".formatted(value, slot.width()));
      }
      put(records, at, slot.width(), high, low);
    }
  }

  private static ValueType typeInRecord(Slot slot) {
    if (slot.field().mapping() instanceof DeltaTime delta) {
      return delta.distanceType();
    }
    ValueType type = slot.field().type();
    return type == ValueType.TIMESTAMP && slot.width() == 4 ? ValueType.UINT32 : type;
  }

  private static boolean isSigned(ValueType type) {
    return type.range().low() instanceof Value.Whole least && least.high() < 0;
  }

  private static boolean fits(ValueType type, long high, long low) {
    if (type.kind() == Kind.REAL || type.width() == 16) {
      return true;
    }
    if (type == ValueType.IPV4) {
      return Value.Address.isIpv4(high, low);
    }
    int spare = 64 - 8 * type.width();
    return isSigned(type)
        ? high == low >> 63 && low << spare >> spare == low
        : high == 0 && low << spare >>> spare == low;
  }

  private static double real(long bits, ValueType type) {
    return type == ValueType.FLOAT
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  private static long bits(double value, ValueType type) {
    return type == ValueType.FLOAT
        ? Float.floatToIntBits((float) value)
        : Double.doubleToLongBits(value);
  }

  private static long get(byte[] records, int at, int width) {
    return switch (width) {
      case 1 -> records[at];
      case 2 -> (short) SHORTS.get(records, at);
      case 4 -> (int) INTS.get(records, at);
      default -> (long) LONGS.get(records, at);
    };
  }

  private static void put(byte[] records, int at, int width, long high, long low) {
    switch (width) {
      case 1 -> records[at] = (byte) low;
      case 2 -> SHORTS.set(records, at, (short) low);
      case 4 -> INTS.set(records, at, (int) low);
      case 8 -> LONGS.set(records, at, low);
      default -> {
        LONGS.set(records, at, high);
        LONGS.set(records, at + 8, low);
      }
    }
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.BIG_ENDIAN);
  }
}
