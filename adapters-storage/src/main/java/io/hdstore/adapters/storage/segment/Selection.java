package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The records whose field, one of an {@link Extent}'s, has one of these values. */
public record Selection(int fieldId, ValueSet values) {
  /** How many of some records are selected, as far as their bounds tell. */
  public enum Share {
    NONE,
    SOME,
    ALL
  }

  public static Selection of(Field field, Range range) {
    return new Selection(field.id(), ValueSet.of(range));
  }

  public static Selection read(ByteSource source) {
    int fieldId = source.readCount();
    List<Range> ranges = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      int low = source.readByte();
      int high = source.readByte();
      ranges.add(
          new Range(
              low == 0 ? null : source.readValue(),
              low == 2,
              high == 0 ? null : source.readValue(),
              high == 2));
    }
    return new Selection(fieldId, ValueSet.of(ranges));
  }

  public void write(ByteSink sink) {
    sink.writeCount(fieldId);
    sink.writeCount(values.ranges().size());
    for (Range range : values.ranges()) {
      sink.writeByte(range.low() == null ? 0 : range.includesLow() ? 2 : 1);
      sink.writeByte(range.high() == null ? 0 : range.includesHigh() ? 2 : 1);
      Stream.of(range.low(), range.high()).filter(Objects::nonNull).forEach(sink::writeValue);
    }
  }

  public Share shareOf(Extent extent) {
    return extent
        .in(fieldId)
        .filter(bounds -> values.overlaps(bounds.min(), bounds.max()))
        .map(bounds -> values.covers(bounds.min(), bounds.max()) ? Share.ALL : Share.SOME)
        .orElse(Share.NONE);
  }

  /** The exact count, for a caller that holds the segment. It reads only what bounds leave open. */
  public long count(Schema dataset, Segment segment) {
    return count(
        segment.info().extent(),
        segment.info().rows(),
        () -> segment.open().stream().mapToLong(group -> count(dataset, group)).sum());
  }

  /** The positions of the selected rows. */
  public BitSet in(Schema dataset, Rows rows) {
    Field field = field(dataset);
    return in(rows.column(dataset.fields().indexOf(field)), field);
  }

  private long count(Schema dataset, StoredGroup group) {
    BlockHeader header = group.outline().header();
    return count(
        Extent.of(dataset, header),
        header.rows(),
        () -> group.blocks().stream().mapToLong(block -> count(dataset, block)).sum());
  }

  public long count(Schema dataset, Block block) {
    Field field = field(dataset);
    return count(
        Extent.of(dataset, block.header()),
        block.header().rows(),
        () -> {
          ColumnChunk chunk = Objects.requireNonNull(BlockDecoder.open(block, field));
          return in(chunk.decode(new Page()), field).cardinality();
        });
  }

  private long count(Extent extent, long rows, LongSupplier closerLook) {
    return switch (shareOf(extent)) {
      case NONE -> 0;
      case SOME -> closerLook.getAsLong();
      case ALL -> rows;
    };
  }

  private BitSet in(Column column, Field field) {
    BitSet selected = new BitSet(column.size());
    boolean inside = false;
    for (int row = 0; row < column.size(); row++) {
      if (row == 0
          || !(column instanceof Column.Longs longs)
          || longs.values()[row] != longs.values()[row - 1]) {
        inside = values.contains(Objects.requireNonNull(Columns.value(column, field.kind(), row)));
      }
      selected.set(row, inside);
    }
    return selected;
  }

  private Field field(Schema dataset) {
    return fieldId == dataset.batchField().id()
        ? dataset.batchField()
        : Objects.requireNonNull(dataset.timeField());
  }
}
