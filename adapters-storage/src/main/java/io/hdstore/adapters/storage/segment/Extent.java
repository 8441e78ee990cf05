package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The bounds of some records, in the fields by which records can be deleted. */
public record Extent(List<Bounds> fields) {
  /** Of no records. */
  public static final Extent NONE = new Extent(List.of());

  public record Bounds(int fieldId, Value min, Value max) {
    private Bounds union(Bounds other) {
      return new Bounds(
          fieldId,
          min.compareTo(other.min) < 0 ? min : other.min,
          max.compareTo(other.max) > 0 ? max : other.max);
    }
  }

  /** The time index and the batch field, which are usually one. */
  public static List<Field> fieldsOf(Schema dataset) {
    Field time = dataset.timeField();
    return time == null || dataset.isBatchedByTime()
        ? List.of(dataset.batchField())
        : List.of(dataset.batchField(), time);
  }

  public static Extent of(Schema dataset, BlockHeader header) {
    return of(dataset, header::bounds);
  }

  public static Extent of(Schema dataset, Rows rows) {
    return rows.size() == 0
        ? NONE
        : of(dataset, field -> bounds(rows.column(dataset.fields().indexOf(field)), field));
  }

  public static Extent read(ByteSource source) {
    List<Bounds> fields = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      fields.add(new Bounds(source.readCount(), source.readValue(), source.readValue()));
    }
    return new Extent(List.copyOf(fields));
  }

  public void write(ByteSink sink) {
    sink.writeCount(fields.size());
    for (Bounds bounds : fields) {
      sink.writeCount(bounds.fieldId());
      sink.writeValue(bounds.min());
      sink.writeValue(bounds.max());
    }
  }

  public Extent union(Extent other) {
    if (fields.isEmpty() || other.fields.isEmpty()) {
      return fields.isEmpty() ? other : this;
    }
    return new Extent(
        IntStream.range(0, fields.size())
            .mapToObj(i -> fields.get(i).union(other.fields.get(i)))
            .toList());
  }

  public Optional<Bounds> in(int fieldId) {
    return fields.stream().filter(bounds -> bounds.fieldId() == fieldId).findFirst();
  }

  private static Extent of(Schema dataset, Function<Field, ColumnBounds> columns) {
    List<Bounds> all = new ArrayList<>();
    for (Field field : fieldsOf(dataset)) {
      ColumnBounds bounds = columns.apply(field);
      all.add(
          new Bounds(
              field.id(),
              Objects.requireNonNull(bounds.min()),
              Objects.requireNonNull(bounds.max())));
    }
    return new Extent(List.copyOf(all));
  }

  private static ColumnBounds bounds(Column column, Field field) {
    if (column instanceof Column.Longs longs) {
      Extremes extremes = Extremes.of(longs.values(), 0, longs.size());
      return new ColumnBounds(Value.of(extremes.min()), Value.of(extremes.max()), 0);
    }
    Column sorted =
        column instanceof Column.Bytes bytes
            ? Ranking.of(bytes).entries()
            : Ranking.of((Column.Wides) column, field.kind()).entries();
    return new ColumnBounds(
        Columns.value(sorted, field.kind(), 0),
        Columns.value(sorted, field.kind(), sorted.size() - 1),
        0);
  }
}
