package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * One bit for each number from a column's minimum to its maximum. Where they are close, as ports
 * are, it is smaller than a Bloom filter, is exact, and answers for ranges too.
 *
 * <p>Layout: the minimum and the maximum, 8 bytes each, then the bits in words of 8 bytes.
 */
public record ValueMap(IntegerCoding coding, long min, long max, MemorySegment words)
    implements ColumnIndex {
  static final int TAG = 1;

  /** It may take somewhat more than a Bloom filter's 11 bits a value, for being exact. */
  private static final int MAX_BITS_PER_VALUE = 16;

  static boolean suits(CodedColumn column) {
    long span = number(column, column.maxCode()) - number(column, column.minCode());
    return span >= 0 && span < (long) MAX_BITS_PER_VALUE * column.distinct().length;
  }

  static void write(Column.Longs values, CodedColumn column, ByteSink sink) {
    long min = number(column, column.minCode());
    long max = number(column, column.maxCode());
    long[] words = new long[(int) ((max - min) >>> 6) + 1];
    for (int i = 0; i < values.size(); i++) {
      long bit = values.values()[i] - min;
      words[(int) (bit >>> 6)] |= 1L << bit;
    }
    sink.writeLong(min);
    sink.writeLong(max);
    for (long word : words) {
      sink.writeLong(word);
    }
  }

  static ValueMap read(ByteSource source, Kind kind) {
    return new ValueMap(
        IntegerCoding.of(kind), source.readLong(), source.readLong(), source.rest());
  }

  static int valuesIn(ByteSource source) {
    return Arrays.stream(read(source, Kind.WHOLE).words.toArray(ByteSource.LONG))
        .mapToInt(Long::bitCount)
        .sum();
  }

  private static long number(CodedColumn column, long code) {
    return IntegerCoding.code(column.coding().value(code));
  }

  @Override
  public ValueSet narrow(Lookup lookup) {
    for (Range range : lookup.values().rangesBetween(coding.value(min), coding.value(max))) {
      if (holdsAny(
          Math.max(min, coding.lowest(range)) - min, Math.min(max, coding.highest(range)) - min)) {
        return lookup.values();
      }
    }
    return ValueSet.NONE;
  }

  private boolean holdsAny(long firstBit, long lastBit) {
    for (long bit = firstBit; bit <= lastBit; bit = (bit | 63) + 1) {
      long rest = words.getAtIndex(ByteSource.LONG, bit >>> 6) >>> bit;
      if (rest != 0) {
        return bit + Long.numberOfTrailingZeros(rest) <= lastBit;
      }
    }
    return false;
  }

  @Override
  public long bytes() {
    return words.byteSize();
  }
}
