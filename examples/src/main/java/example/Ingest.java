package example;

import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.ingest.IngestClient;
import io.hdstore.sdk.ingest.IngestWrite;
import io.hdstore.sdk.query.QueryClient;
import java.time.Instant;
import java.util.Map;

/** Writes a thousand logins, and counts them. The write has an ID, so a second run adds none. */
public final class Ingest {
  private static final String SCHEMA =
      """
      {"id": "logins", "time_index_field": "timestamp", "fields": [
        {"name": "timestamp", "type": "timestamp"},
        {"name": "client", "type": "ipv6"},
        {"name": "accepted", "type": "boolean"}]}\
      """;

  void main() {
    try (Connection connection = Connect.fromEnvironment();
        IngestClient ingest = new IngestClient(connection);
        QueryClient client = new QueryClient(connection)) {
      try (IngestWrite write = ingest.loadSchema(SCHEMA).beginWrite("first-logins")) {
        long now = Instant.now().getEpochSecond();
        for (int i = 0; i < 1000; i++) {
          write.insert(Map.of("timestamp", now, "client", "10.0.0." + i % 9, "accepted", i > 9));
        }
        IO.println(write.commit());
      }
      TopTalkers.print(client.sql("SELECT accepted, count(*) FROM logins GROUP BY 1 ORDER BY 1"));
    }
  }
}
