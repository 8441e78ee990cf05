package io.hdstore.domain.statistics;

import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A block's statistics of one measure, with a cell for each value of one field, or a single cell.
 *
 * <pre>
 * cells:4  section: the field's value in each cell  section: distributions  section: timelines
 * sketches:  for each cell, where its sketch ends:4   the sketches
 * </pre>
 */
public final class StatisticsTable {
  private final int cells;
  private final MemorySegment values;
  private final MemorySegment distributions;
  private final MemorySegment timelines;
  private byte[] scratch = {};

  /** Opens the table for one thread. */
  public StatisticsTable(MemorySegment bytes) {
    ByteSource source = new ByteSource(bytes);
    cells = ByteSource.checkStored(source.readInt(), bytes.byteSize(), "a count of cells");
    values = source.readSection();
    distributions = source.readSection();
    timelines = source.readSection();
  }

  public int cells() {
    return cells;
  }

  /** The value in each cell of the field that the table is kept by. */
  public ColumnChunk values(Field by) {
    return new ColumnChunk(values, by.kind());
  }

  /** Merges the cell's sketch of the same form into the given one. */
  public void mergeInto(Sketch sketch, int cell) {
    MemorySegment sketches = sketch instanceof Timeline ? timelines : distributions;
    int start = cell == 0 ? 0 : sketches.getAtIndex(ByteSource.INT, cell - 1L);
    int length =
        ByteSource.checkStored(
            sketches.getAtIndex(ByteSource.INT, cell) - start,
            sketches.byteSize(),
            "a sketch's length");
    if (length > scratch.length) {
      scratch = new byte[2 * length];
    }
    // One bulk copy lets the loops run on a plain array, whatever memory the block lies in.
    MemorySegment.copy(sketches, ValueLayout.JAVA_BYTE, 4L * cells + start, scratch, 0, length);
    sketch.merge(scratch, 0);
  }
}
