package io.hdstore.spark.read;

import org.apache.spark.sql.connector.read.InputPartition;

/** One task's statement. On the driver it keeps the lease alive, as Spark may run it again. */
final class Partition implements InputPartition {
  private static final long serialVersionUID = 1;

  final String sql;
  final String snapshot;

  @SuppressWarnings("unused") // Being reachable is its whole job.
  private final transient Lease lease;

  Partition(String sql, Lease lease) {
    this.sql = sql;
    this.snapshot = lease.snapshot();
    this.lease = lease;
  }
}
