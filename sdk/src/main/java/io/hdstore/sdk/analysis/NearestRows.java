package io.hdstore.sdk.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Keeps the rows with the least distances, in memory for about twice as many. */
final class NearestRows implements AutoCloseable {
  private static final int SPARE_ROWS = 256;

  private final int wanted;
  private final BufferAllocator allocator;
  private VectorSchemaRoot kept;
  private int count;

  /** What a row must be below, once enough are known. */
  private double limit = Double.POSITIVE_INFINITY;

  NearestRows(Schema columns, int wanted, BufferAllocator allocator) {
    this.wanted = wanted;
    this.allocator = allocator;
    this.kept = VectorSchemaRoot.create(withDistance(columns), allocator);
  }

  void offer(VectorSchemaRoot batch, int row, double distance) {
    if (distance < limit) {
      copy(batch, row, kept, count);
      distances().setSafe(count++, distance);
      if (count > 2L * wanted + SPARE_ROWS) {
        try (var _ = kept) {
          kept = nearestFirst(kept.getSchema());
        }
        count = wanted;
        limit = distances().get(count - 1);
      }
    }
  }

  VectorSchemaRoot toTable(Schema columns) {
    return nearestFirst(withDistance(columns));
  }

  @Override
  public void close() {
    kept.close();
  }

  private VectorSchemaRoot nearestFirst(Schema schema) {
    kept.setRowCount(count);
    List<Integer> order =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingDouble(distances()::get))
            .limit(wanted)
            .toList();
    VectorSchemaRoot sorted = VectorSchemaRoot.create(schema, allocator);
    try {
      for (int place = 0; place < order.size(); place++) {
        copy(kept, order.get(place), sorted, place);
      }
      sorted.setRowCount(order.size());
      return sorted;
    } catch (RuntimeException failure) {
      sorted.close();
      throw failure;
    }
  }

  private Float8Vector distances() {
    return (Float8Vector) kept.getFieldVectors().getLast();
  }

  private static void copy(VectorSchemaRoot from, int row, VectorSchemaRoot to, int place) {
    for (int column = 0; column < from.getSchema().getFields().size(); column++) {
      to.getVector(column).copyFromSafe(row, place, from.getVector(column));
    }
  }

  private static Schema withDistance(Schema columns) {
    List<Field> fields = new ArrayList<>(columns.getFields());
    fields.add(
        Field.nullable(
            VectorSearch.DISTANCE, new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE)));
    return new Schema(fields, columns.getCustomMetadata());
  }
}
