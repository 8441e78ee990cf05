package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A sketch for each group, merged from those of the nodes. */
final class MergedSketches implements MergedPartials {
  private final Measure measure;
  private final List<Sketch> sketches = new ArrayList<>();
  private long bytes;

  MergedSketches(Measure measure) {
    this.measure = measure;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public void add(Column partial, int[] groups, int groupCount) {
    reserve(groupCount);
    for (int row = 0; row < groups.length; row++) {
      if (!partial.isNull(row)) {
        Column.Bytes written = (Column.Bytes) partial;
        Sketch sketch = sketches.get(groups[row]);
        bytes -= sketch.heapBytes();
        sketch.merge(written.data(), written.starts()[row]);
        bytes += sketch.heapBytes();
      }
    }
  }

  @Override
  public Column finish(int groupCount) {
    reserve(groupCount);
    ColumnBuilder column = new ColumnBuilder(Kind.BYTES, groupCount);
    for (Sketch sketch : sketches) {
      column.add(sketch.isEmpty() ? null : new Value.Bytes(sketch.toBytes()));
    }
    return column.build();
  }

  private void reserve(int groupCount) {
    while (sketches.size() < groupCount) {
      sketches.add(measure.newSketch());
      bytes += sketches.getLast().heapBytes();
    }
  }
}
