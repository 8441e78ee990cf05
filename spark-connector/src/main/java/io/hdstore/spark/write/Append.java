package io.hdstore.spark.write;

import io.hdstore.spark.client.Service;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/**
 * Adds each partition as one write. Every attempt at a partition has the same idempotency key, so
 * the dataset's ledger lets only one of them add records.
 *
 * @param job distinct for each run of a write
 */
public record Append(Service service, String dataset, StructType schema, String job)
    implements WriteBuilder, Write, BatchWrite, DataWriterFactory {
  @Override
  public Write build() {
    return this;
  }

  @Override
  public String description() {
    return "Append to hdstore." + dataset;
  }

  @Override
  public BatchWrite toBatch() {
    return this;
  }

  @Override
  public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
    return this;
  }

  /** With the coordinator, a task that fails after it has committed would fail the whole job. */
  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public DataWriter<InternalRow> createWriter(int partition, long attempt) {
    return new PartitionWriter(this, "spark-" + job + "-" + partition);
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {}

  @Override
  public void abort(WriterCommitMessage[] messages) {}
}
