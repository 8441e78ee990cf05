package io.hdstore.benchmarks.soak;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.FlightSqlClient.ExecuteIngestOptions;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Arrow's Flight SQL client. */
final class FlightSession implements Session {
  private final BufferAllocator allocator = new RootAllocator();
  private final List<FlightStream> streams = new ArrayList<>();
  private final FlightSqlClient client;

  FlightSession(String address) {
    client =
        new FlightSqlClient(
            FlightClient.builder(allocator, new Location(URI.create("grpc://" + address))).build());
  }

  @Override
  public long ask(String sql) throws Exception {
    try (FlightStream stream = stream(sql)) {
      List<Long> values = new ArrayList<>();
      while (stream.next()) {
        if (stream.getRoot().getRowCount() > 0) {
          values.add(((BigIntVector) stream.getRoot().getVector(0)).get(0));
        }
      }
      return values.getFirst();
    }
  }

  @Override
  public Result begin(String sql) {
    FlightStream stream = stream(sql);
    streams.add(stream);
    return new Result() {
      @Override
      public int read() {
        return stream.next() ? stream.getRoot().getRowCount() : -1;
      }

      @Override
      public void cancel() {
        stream.cancel("Cancelled by its reader", null);
      }
    };
  }

  /** Adds records of integers as one write. */
  void append(String dataset, String key, List<String> fields, long[][] records) {
    BigIntVector[] columns =
        fields.stream()
            .map(field -> new BigIntVector(field, allocator))
            .toArray(BigIntVector[]::new);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(columns)) {
      for (int row = 0; row < records.length; row++) {
        for (int field = 0; field < columns.length; field++) {
          columns[field].setSafe(row, records[row][field]);
        }
      }
      root.setRowCount(records.length);
      var mode =
          TableDefinitionOptions.newBuilder()
              .setIfExists(TableDefinitionOptions.TableExistsOption.TABLE_EXISTS_OPTION_APPEND)
              .setIfNotExist(TableDefinitionOptions.TableNotExistOption.TABLE_NOT_EXIST_OPTION_FAIL)
              .build();
      client.executeIngest(
          root,
          new ExecuteIngestOptions(dataset, mode, null, null, Map.of("idempotency_key", key)));
    }
  }

  @Override
  public void close() {
    for (AutoCloseable part :
        Stream.concat(streams.stream(), Stream.of(client, allocator)).toList()) {
      try {
        part.close();
      } catch (Exception _) {
        // The client complains of batches that arrived for a stream that was cut short.
      }
    }
  }

  private FlightStream stream(String sql) {
    return client.getStream(client.execute(sql).getEndpoints().getFirst().getTicket());
  }
}
