package io.hdstore.sdk.ingest;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.sdk.connection.Connection;

/**
 * Writes records to a service. Make one and keep it: any number of threads may share it. Failures
 * are {@link HdException}s.
 */
public final class IngestClient implements AutoCloseable {
  private final Connection connection;
  private final Deliveries deliveries;

  public IngestClient(Connection connection) {
    this(connection, IngestOptions.DEFAULT);
  }

  /** The connection stays the caller's to close. */
  public IngestClient(Connection connection, IngestOptions options) {
    this.connection = connection;
    this.deliveries = new Deliveries(connection, options);
  }

  /** A dataset that the service has. */
  public Dataset dataset(String id) {
    return dataset(connection.dataset(id));
  }

  /** The dataset of this schema. If it does not exist, the first write that commits creates it. */
  public Dataset dataset(Schema schema) {
    return new Dataset(schema, deliveries);
  }

  /** Like {@link #dataset(Schema)}, from the text of a schema file. */
  public Dataset loadSchema(String json) {
    return dataset(SchemaJson.read(json));
  }

  /**
   * Waits for the receipts of all writes that have had their end-of-batch.
   *
   * @throws HdException for the first that has failed since the last flush
   */
  public void flush() {
    deliveries.flush();
  }

  /** Asks the service, and answers {@code {"status": "ok", "timestamp": …}} or why it is not. */
  public String health() {
    return connection.health();
  }

  /** The client's counters, as Prometheus text. */
  public String metrics() {
    return deliveries.metrics.all.text();
  }

  /** Discards the writes that have not been ended, and {@linkplain #flush flushes} the others. */
  @Override
  public void close() {
    deliveries.close();
  }
}
