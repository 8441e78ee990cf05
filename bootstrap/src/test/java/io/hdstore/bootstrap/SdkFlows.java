package io.hdstore.bootstrap;

import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.ingest.Dataset;
import io.hdstore.sdk.ingest.IngestClient;
import io.hdstore.sdk.ingest.IngestWrite;
import java.time.Instant;
import java.util.List;

/** Flows of the last hour whose totals are easy to work out, written by the SDK. */
final class SdkFlows {
  static final int COUNT = 120_000;
  private static final int WRITES = 12;
  private static final String SCHEMA =
      """
      {"id": "ipflow", "time_index_field": "timestamp", "fields": [
        {"name": "timestamp", "type": "timestamp"}, {"name": "ip_src", "type": "ipv6"},
        {"name": "ip_dst", "type": "ipv6"}, {"name": "proto", "type": "string"},
        {"name": "port_dst", "type": "uint16"}, {"name": "bytes", "type": "uint64"},
        {"name": "duration_ms", "type": "uint32"}]}\
      """;

  private SdkFlows() {}

  /** Flow n goes from 10.0.0.(n % 5) to 192.0.2.1, to the ports 22, 53 and 443 in turn. */
  static void write(Connection connection) {
    long start = Instant.now().getEpochSecond() - 3600;
    try (var ingest = new IngestClient(connection)) {
      Dataset flows = ingest.loadSchema(SCHEMA);
      for (int part = 0; part < WRITES; part++) {
        try (IngestWrite write = flows.beginWrite("part " + part)) {
          for (int n = part; n < COUNT; n += WRITES) {
            write
                .writer()
                .setLong(0, start + n / 100)
                .setIpv4(1, 0x0a000000 + n % 5)
                .setIpv4(2, 0xc0000201)
                .setString(3, "tcp")
                .setLong(4, List.of(22, 53, 443).get(n % 3))
                .setLong(5, n % 5)
                .setLong(6, n)
                .endRecord();
          }
          write.commit();
        }
      }
    }
  }
}
