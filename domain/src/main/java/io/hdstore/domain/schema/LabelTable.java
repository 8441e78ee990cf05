package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/** Turns a column of codes into one of labels, whose rows all share the same bytes. */
final class LabelTable {
  private final long[] codes;
  private final byte[] text;

  /** Where each label starts. The one for all other codes comes last. */
  private final int[] offsets;

  /** The position of each small code's label, which spares most rows a search. */
  private final int[] small = new int[256];

  LabelTable(SortedMap<Long, String> labels, String other) {
    codes = labels.keySet().stream().mapToLong(Long::longValue).toArray();
    List<String> all = Stream.concat(labels.values().stream(), Stream.of(other)).toList();
    text = Value.of(String.join("", all)).bytes();
    offsets = new int[all.size() + 1];
    for (int i = 0; i < all.size(); i++) {
      offsets[i + 1] = offsets[i] + Value.of(all.get(i)).bytes().length;
    }
    Arrays.setAll(small, this::search);
  }

  Column labelsOf(Column column) {
    // A code from 2^63 up is negative here, and no label has such a code.
    long[] values =
        column instanceof Column.Wides wides ? wides.low() : ((Column.Longs) column).values();
    int[] starts = new int[column.size()];
    int[] ends = new int[column.size()];
    for (int row = 0; row < starts.length; row++) {
      long code = values[row];
      int position = code >= 0 && code < small.length ? small[(int) code] : search(code);
      starts[row] = offsets[position];
      ends[row] = offsets[position + 1];
    }
    return new Column.Bytes(starts.length, text, starts, ends, column.nulls());
  }

  private int search(long code) {
    int position = Arrays.binarySearch(codes, code);
    return position < 0 ? codes.length : position;
  }
}
