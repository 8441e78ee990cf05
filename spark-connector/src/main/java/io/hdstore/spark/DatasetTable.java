package io.hdstore.spark;

import io.hdstore.spark.client.Service;
import io.hdstore.spark.dataset.Dataset;
import io.hdstore.spark.read.DatasetScanBuilder;
import io.hdstore.spark.write.Append;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** One dataset as a table of Spark's. */
final class DatasetTable implements SupportsRead, SupportsWrite {
  private final Service service;
  private final Dataset dataset;
  private final long partitionRows;
  private final boolean pushdown;

  DatasetTable(Options options, Dataset dataset) {
    this.service = options.service();
    this.dataset = dataset;
    this.partitionRows = options.partitionRows();
    this.pushdown = options.pushdown();
  }

  @Override
  public String name() {
    return "hdstore." + dataset.id();
  }

  @Override
  public Column[] columns() {
    return dataset.fields().stream()
        .map(field -> Column.create(field.name(), field.type(), field.nullable()))
        .toArray(Column[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_READ, TableCapability.BATCH_WRITE);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return new DatasetScanBuilder(service, dataset, partitionRows, pushdown);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new Append(service, dataset.id(), info.schema(), info.queryId());
  }
}
