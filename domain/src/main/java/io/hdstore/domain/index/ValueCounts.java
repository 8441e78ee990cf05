package io.hdstore.domain.index;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each value of a column that has few, in order, and how many rows hold it. */
public record ValueCounts(List<Value> values, int[] counts, long bytes) implements ColumnIndex {
  static final int TAG = 0;

  /** The index with its tag, or null if the column has many values or it would pass the cap. */
  static byte @Nullable [] write(CodedColumn column, int cap) {
    if (!column.hasFewValues()) {
      return null;
    }
    long[] distinct = column.distinct();
    int[] counts = new int[distinct.length + 1];
    for (char place : column.places()) {
      counts[place]++;
    }
    ByteSink sink = new ByteSink(64);
    sink.writeByte(TAG);
    sink.writeCount(distinct.length);
    for (int i = 0; i < distinct.length && sink.size() <= cap; i++) {
      sink.writeValue(column.coding().value(distinct[i]));
      sink.writeCount(counts[i]);
    }
    return sink.size() <= cap ? sink.toBytes() : null;
  }

  static ValueCounts read(ByteSource source) {
    long stored = source.rest().byteSize();
    Value[] values = new Value[source.readItemCount()];
    int[] counts = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = source.readValue();
      counts[i] = source.readCount();
    }
    return new ValueCounts(List.of(values), counts, stored + 40L * values.length);
  }

  @Override
  public ValueSet narrow(Lookup lookup) {
    return values.stream().anyMatch(lookup.values()::contains) ? lookup.values() : ValueSet.NONE;
  }

  @Override
  public boolean isWithin(ValueSet set) {
    return values.stream().allMatch(set::contains);
  }
}
