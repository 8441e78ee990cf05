package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;

/** Each value of a column that has few, in order, and how many rows hold it. */
public record ValueCounts(List<Value> values, int[] counts, long bytes) implements ColumnIndex {
  static final int TAG = 0;

  private static final int MAX_BYTES = 4096;

  static boolean suits(Column values) {
    return values.size() <= CodedColumn.FEW && Columns.bytes(values) <= MAX_BYTES;
  }

  static void write(CodedColumn column, ByteSink sink) {
    long[] distinct = column.distinct();
    int[] counts = new int[distinct.length + 1];
    for (char place : column.places()) {
      counts[place]++;
    }
    sink.writeCount(distinct.length);
    for (int i = 0; i < distinct.length; i++) {
      sink.writeValue(column.coding().value(distinct[i]));
      sink.writeCount(counts[i]);
    }
  }

  static ValueCounts read(ByteSource source) {
    long stored = source.rest().byteSize();
    Value[] values = new Value[source.readCount()];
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
