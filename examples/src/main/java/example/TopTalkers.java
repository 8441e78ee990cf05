package example;

import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.query.Aggregation;
import io.hdstore.sdk.query.LocalTable;
import io.hdstore.sdk.query.QueryClient;
import io.hdstore.sdk.query.QueryHandle;
import java.time.Duration;
import java.time.Instant;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Finds the three busiest senders in three ways, which give the same answer. */
public final class TopTalkers {
  void main() {
    Instant now = Instant.now();
    HdQuery day = HdQuery.of("ipflow").window(now.minus(Duration.ofDays(1)), now);
    try (Connection connection = Connect.fromEnvironment();
        QueryClient client = new QueryClient(connection)) {
      String sql =
          """
          SELECT ip_src, sum(bytes) AS sum_bytes FROM ipflow
          WHERE timestamp >= $1 GROUP BY 1 ORDER BY 2 DESC LIMIT 3\
          """;
      print(client.sql(sql, now.minus(Duration.ofDays(1))));

      print(client.over(day).aggregate(Aggregation.by("ip_src").sum("bytes").top(3, "sum_bytes")));

      byte[] ipc = client.query(day.select("timestamp", "ip_src", "bytes")).toIpc();
      print(client.over(LocalTable.ofIpc("ipflow", ipc)).sql(sql, Instant.EPOCH));
    }
  }

  static void print(QueryHandle handle) {
    try (VectorSchemaRoot table = handle.toTable()) {
      IO.println(table.contentToTSVString());
    }
  }
}
