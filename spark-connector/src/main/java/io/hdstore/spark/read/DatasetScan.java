package io.hdstore.spark.read;

import io.hdstore.spark.client.Service;
import io.hdstore.spark.pushdown.Select;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A statement, whose partitions and snapshot are settled once, when Spark first asks. */
final class DatasetScan implements Scan, Batch {
  private final Service service;
  private final Select select;
  private final long partitionRows;
  private final Lease lease;
  private @Nullable List<Partition> partitions;

  DatasetScan(Service service, Select select, long partitionRows, Lease lease) {
    this.service = service;
    this.select = select;
    this.partitionRows = partitionRows;
    this.lease = lease;
  }

  @Override
  public StructType readSchema() {
    return select.schema();
  }

  @Override
  public String description() {
    return select.sql();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  @Override
  public synchronized InputPartition[] planInputPartitions() {
    if (partitions == null) {
      int cores = SparkSession.active().sparkContext().defaultParallelism();
      partitions =
          new Splitter(service, lease.snapshot(), partitionRows, cores)
              .split(select).stream().map(part -> new Partition(part.sql(), lease)).toList();
    }
    return partitions.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new Readers(service, select.schema());
  }
}
