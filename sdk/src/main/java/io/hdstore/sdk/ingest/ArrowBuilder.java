package io.hdstore.sdk.ingest;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.arrow.ArrowBatches;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Collects records into Arrow batches with the columns that a query of the dataset gives. */
public final class ArrowBuilder {
  private final Schema schema;
  private final NamedValues values;
  private final BufferAllocator allocator;
  private final RowsBuilder records;

  ArrowBuilder(Schema schema, NamedValues values, BufferAllocator allocator) {
    this.schema = schema;
    this.values = values;
    this.allocator = allocator;
    this.records = new RowsBuilder(schema);
  }

  /**
   * @throws InvalidRecord if the record does not fit, and then adds nothing
   */
  public ArrowBuilder append(Map<String, ?> record) {
    records.add(values.of(record, records.size));
    return this;
  }

  public int size() {
    return records.size;
  }

  /** The records since the last flush, as a batch that the caller closes. */
  public VectorSchemaRoot flush() {
    List<Field> fields = schema.fields();
    List<ResultColumn> columns =
        fields.stream().map(field -> new ResultColumn(field.name(), field.sqlType())).toList();
    Rows stored = records.rows();
    List<Column> shown =
        IntStream.range(0, fields.size())
            .mapToObj(i -> fields.get(i).show(stored.column(i)))
            .toList();
    try (ArrowRecordBatch batch =
        ArrowBatches.of(new Rows(stored.size(), shown), columns, allocator)) {
      VectorSchemaRoot root =
          VectorSchemaRoot.create(
              ArrowBatches.schema(columns, List.of(), ZoneOffset.UTC), allocator);
      new VectorLoader(root).load(batch);
      records.clear();
      return root;
    }
  }
}
