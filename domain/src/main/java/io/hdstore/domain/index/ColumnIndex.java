package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Tells which values a column of one block may hold. Its first byte says which kind it is. */
public sealed interface ColumnIndex permits ValueCounts, ValueMap, BloomFilter {
  /** The smallest useful index of the column, or null if its bounds say enough. */
  static byte @Nullable [] write(CodedColumn column, Kind kind, IndexSettings settings) {
    if (column.distinct().length == 1) {
      return null;
    }
    byte[] counts = ValueCounts.write(column, settings.valueCountsCap());
    if (counts != null) {
      return counts;
    }
    ByteSink sink = new ByteSink(64);
    Column values = column.distinctValues();
    if (values instanceof Column.Longs longs && ValueMap.suits(column)) {
      sink.writeByte(ValueMap.TAG);
      ValueMap.write(longs, column, sink);
    } else if (kind != Kind.REAL) {
      sink.writeByte(BloomFilter.TAG);
      BloomFilter.write(values, kind, settings.falsePositiveRate(), sink);
    } else {
      return null;
    }
    return sink.toBytes();
  }

  /** Whether an index that was written with some settings is also what others would give. */
  static boolean survives(byte[] index, IndexSettings before, IndexSettings now) {
    if (index[0] == ValueCounts.TAG) {
      return index.length <= now.valueCountsCap();
    }
    ByteSource body = new ByteSource(MemorySegment.ofArray(index).asSlice(1));
    boolean bloom = index[0] == BloomFilter.TAG;
    if (bloom && before.falsePositiveRate() != now.falsePositiveRate()) {
      return false;
    }
    return now.valueCountsCap() <= before.valueCountsCap()
        || (bloom ? BloomFilter.valuesIn(body) : ValueMap.valuesIn(body)) > CodedColumn.FEW;
  }

  /** Opens an index. It may read the bytes in place for as long as it is used. */
  static ColumnIndex read(MemorySegment bytes, Kind kind) {
    ByteSource source = new ByteSource(bytes);
    int tag = source.readByte();
    return switch (tag) {
      case ValueCounts.TAG -> ValueCounts.read(source);
      case ValueMap.TAG -> ValueMap.read(source, kind);
      case BloomFilter.TAG -> BloomFilter.read(source);
      default -> throw new HdException(ErrorCode.DAMAGED_FILE, "Unknown kind of index: " + tag);
    };
  }

  /** A set that matches the same rows of the block as the lookup's, and is empty if none can. */
  ValueSet narrow(Lookup lookup);

  /** Whether every value in the block is known to be in the set. */
  default boolean isWithin(ValueSet values) {
    return false;
  }

  /** About how much memory the index occupies. */
  long bytes();
}
