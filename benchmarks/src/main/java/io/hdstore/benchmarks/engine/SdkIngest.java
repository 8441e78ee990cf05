package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.HeldRows;
import io.hdstore.benchmarks.workload.Workload;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.ingest.Dataset;
import io.hdstore.sdk.ingest.IngestClient;
import io.hdstore.sdk.ingest.IngestWrite;
import io.hdstore.sdk.ingest.RecordWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** hdstore through its SDK in proxy mode, with default options. */
record SdkIngest(Engine.Instance server, Supplier<Duration> serverCpu, Connection sdk, Schema flows)
    implements IngestTarget {
  static SdkIngest connect(
      Engine.Instance server, Supplier<Duration> cpu, int port, Path data, Workload workload) {
    return new SdkIngest(
        server, cpu, toProxy(port, data), SchemaJson.read(workload.dataset().schema()));
  }

  static Connection toProxy(int port, Path data) {
    return Connection.toProxy("https://" + ServerProcess.LOOPBACK + ":" + port)
        .authority(data.resolve("hdstore.authority.pem"))
        .password("benchmark", "")
        .connect();
  }

  @Override
  public void create(String table) {
    sdk.createDataset(SchemaJson.toTree(flows).put("id", table).put("name", table).toString());
  }

  @Override
  public void send(String table, HeldRows rows, int batchRows, AtomicLong next) {
    Kind[] kinds = flows.fields().stream().map(Field::kind).toArray(Kind[]::new);
    try (IngestClient client = new IngestClient(sdk)) {
      Dataset dataset = client.dataset(table);
      for (long from; (from = next.getAndAdd(batchRows)) < rows.size(); ) {
        IngestWrite write = dataset.beginWrite();
        for (long row = from; row < Math.min(rows.size(), from + batchRows); row++) {
          add(rows, row, kinds, write.writer());
        }
        var _ = write.endOfBatch();
      }
    }
  }

  private static void add(HeldRows rows, long row, Kind[] kinds, RecordWriter writer) {
    for (int field = 0; field < kinds.length; field++) {
      if (kinds[field] == Kind.ADDRESS) {
        writer.setIpv4(field, (int) rows.get(row, field));
      } else {
        writer.setLong(field, rows.get(row, field));
      }
    }
    writer.endRecord();
  }

  @Override
  public java.sql.Connection connect() throws SQLException {
    return server.connect();
  }

  @Override
  public Duration cpu() {
    return serverCpu.get();
  }

  @Override
  public void close() throws IOException, SQLException {
    sdk.close();
    server.close();
  }
}
