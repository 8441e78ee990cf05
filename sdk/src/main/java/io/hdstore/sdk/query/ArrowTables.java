package io.hdstore.sdk.query;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.VectorSchemaRootAppender;

/** Whole tables in Arrow's memory. */
final class ArrowTables {
  private ArrowTables() {}

  static VectorSchemaRoot append(VectorSchemaRoot table, VectorSchemaRoot more) {
    if (table.getRowCount() == 0) {
      share(more, table);
    } else {
      VectorSchemaRootAppender.append(false, table, more);
    }
    return table;
  }

  /** The same buffers under another schema, as a table that outlives the first. */
  static VectorSchemaRoot move(VectorSchemaRoot table, Schema schema, BufferAllocator allocator) {
    VectorSchemaRoot moved = VectorSchemaRoot.create(schema, allocator);
    if (table.getRowCount() > 0) {
      share(table, moved);
    }
    return moved;
  }

  static byte[] toIpc(VectorSchemaRoot table) {
    var bytes = new ByteArrayOutputStream();
    try (var writer = new ArrowStreamWriter(table, null, bytes)) {
      writer.writeBatch();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  private static void share(VectorSchemaRoot from, VectorSchemaRoot to) {
    try (ArrowRecordBatch buffers = new VectorUnloader(from).getRecordBatch()) {
      new VectorLoader(to).load(buffers);
    }
  }
}
