package io.hdstore.benchmarks.workload;

import io.hdstore.application.load.Literals;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.arrow.ArrowRecords;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.LongStream;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A workload of whole numbers and IPv4 addresses in memory, as a program that made it has it. */
public final class HeldRows implements AutoCloseable {
  private final Arena arena = Arena.ofShared();
  private final Schema schema;
  private final MemorySegment values;
  private final int width;
  private long size;

  /**
   * @param source gives the workload's rows
   */
  public HeldRows(Dataset dataset, ArrowReader source) throws IOException {
    schema = SchemaJson.read(dataset.schema());
    width = schema.fields().size();
    values = arena.allocate(ValueLayout.JAVA_LONG, dataset.rows() * width);
    ArrowRecords records = new ArrowRecords(source);
    for (SourceRows next; (next = records.next()) != null; size += next.size()) {
      Rows rows = Literals.read(schema, next);
      for (int field = 0; field < width; field++) {
        long[] column = ((Column.Longs) rows.column(field)).values();
        for (int row = 0; row < rows.size(); row++) {
          values.setAtIndex(ValueLayout.JAVA_LONG, (size + row) * width + field, column[row]);
        }
      }
    }
  }

  public Schema schema() {
    return schema;
  }

  public long size() {
    return size;
  }

  public long get(long row, int field) {
    return values.getAtIndex(ValueLayout.JAVA_LONG, row * width + field);
  }

  public long sum(String field) {
    int position = schema.fields().indexOf(schema.field(field).orElseThrow());
    return LongStream.range(0, size).map(row -> get(row, position)).sum();
  }

  @Override
  public void close() {
    arena.close();
  }
}
