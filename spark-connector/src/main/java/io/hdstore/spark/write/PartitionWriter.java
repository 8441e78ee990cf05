package io.hdstore.spark.write;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.util.ArrowUtils;

/**
 * Collects a partition as Arrow in one of Spark's local folders, and sends it once it is whole. A
 * slow task then keeps no request open.
 */
final class PartitionWriter implements DataWriter<InternalRow> {
  private static final int BATCH_ROWS = 65_536;
  private static final long BATCH_BYTES = 16 << 20;
  private static final int ROWS_BETWEEN_WEIGHINGS = 64;

  private record Done() implements WriterCommitMessage {}

  private final Append append;
  private final String key;
  private final Path file;
  private final FileChannel channel;
  private final BufferAllocator allocator;
  private final VectorSchemaRoot root;
  private final ArrowWriter columns;
  private final ArrowStreamWriter stream;
  private int batchRows;
  private boolean empty = true;

  PartitionWriter(Append append, String key) {
    this.append = append;
    this.key = key;
    file = SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock()._2().toPath();
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    allocator = ArrowUtils.rootAllocator().newChildAllocator("hdstore", 0, Long.MAX_VALUE);
    root =
        VectorSchemaRoot.create(ArrowUtils.toArrowSchema(append.schema(), "UTC", false), allocator);
    columns = ArrowWriter.create(root);
    stream = new ArrowStreamWriter(root, null, channel);
  }

  @Override
  public void write(InternalRow row) throws IOException {
    columns.write(row);
    empty = false;
    if (++batchRows == BATCH_ROWS
        || (batchRows % ROWS_BETWEEN_WEIGHINGS == 0 && columns.sizeInBytes() > BATCH_BYTES)) {
      flush();
    }
  }

  @Override
  public WriterCommitMessage commit() throws IOException {
    if (!empty) {
      flush();
      stream.end();
      append.service().addRecords(append.dataset(), key, file);
    }
    return new Done();
  }

  @Override
  public void abort() {}

  @Override
  public void close() throws IOException {
    try (allocator;
        root;
        channel) {
      Files.deleteIfExists(file);
    }
  }

  private void flush() throws IOException {
    if (batchRows > 0) {
      columns.finish();
      stream.writeBatch();
      columns.reset();
      batchRows = 0;
    }
  }
}
