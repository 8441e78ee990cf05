package io.hdstore.benchmarks.engine;

import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** A query's Flight stream, read as any other Arrow stream. */
public final class FlightReader extends ArrowReader {
  private final FlightStream stream;

  public FlightReader(FlightSqlClient client, String sql, BufferAllocator allocator) {
    super(allocator);
    stream = client.getStream(client.execute(sql).getEndpoints().getFirst().getTicket());
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return stream.getRoot();
  }

  @Override
  public boolean loadNextBatch() {
    return stream.next();
  }

  @Override
  public long bytesRead() {
    throw new UnsupportedOperationException("Flight does not count bytes");
  }

  @Override
  protected Schema readSchema() {
    return stream.getSchema();
  }

  @Override
  protected void closeReadSource() {
    AutoCloseables.closeNoChecked(stream);
  }
}
