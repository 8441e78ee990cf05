package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.HeldRows;
import io.hdstore.domain.schema.Field;
import io.questdb.client.Sender;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** QuestDB through its Java client, by the line protocol over HTTP, which acknowledges commits. */
record LineIngest(Engine.Instance server, Supplier<Duration> serverCpu, String address, String ddl)
    implements IngestTarget {
  @Override
  public void create(String table) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(ddl.replace("ipflow", table).replace("BYPASS WAL", "WAL"));
    }
  }

  @Override
  public void send(String table, HeldRows rows, int batchRows, AtomicLong next) {
    String[] names = rows.schema().fields().stream().map(Field::name).toArray(String[]::new);
    try (Sender sender =
        Sender.builder(Sender.Transport.HTTP)
            .address(address)
            .disableAutoFlush()
            .maxBufferCapacity(1 << 30)
            .httpTimeoutMillis(600_000)
            .build()) {
      for (long from; (from = next.getAndAdd(batchRows)) < rows.size(); sender.flush()) {
        for (long row = from; row < Math.min(rows.size(), from + batchRows); row++) {
          sender.table(table);
          for (int field = 1; field < names.length; field++) {
            sender.longColumn(names[field], rows.get(row, field));
          }
          sender.at(rows.get(row, 0) * 1_000_000, ChronoUnit.MICROS);
        }
      }
    }
  }

  @Override
  public Connection connect() throws SQLException {
    return server.connect();
  }

  @Override
  public Duration cpu() {
    return serverCpu.get();
  }

  @Override
  public void close() throws IOException, SQLException {
    server.close();
  }
}
