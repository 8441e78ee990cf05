package example;

import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.query.QueryClient;
import io.hdstore.sdk.query.QueryHandle;
import java.time.Duration;
import java.time.Instant;
import org.apache.arrow.vector.BigIntVector;

/** Streams the last day's web and DNS flows as Arrow batches. */
public final class ReadFlows {
  void main() {
    Instant now = Instant.now();
    HdQuery query =
        HdQuery.of("ipflow")
            .window(now.minus(Duration.ofDays(1)), now)
            .where(Filter.equal("proto", "tcp"), Filter.equal("port_dst", 443))
            .orWhere(Filter.equal("port_dst", 53), Filter.inNetwork("ip_src", "10.0.0.0/8"))
            .select("ip_src", "ip_dst", "duration_ms");

    long flows = 0;
    long longest = 0;
    try (Connection connection = Connect.fromEnvironment();
        QueryClient client = new QueryClient(connection);
        QueryHandle handle = client.query(query)) {
      while (handle.next()) {
        var durations = (BigIntVector) handle.batch().getVector("duration_ms");
        for (int row = 0; row < durations.getValueCount(); row++) {
          longest = Math.max(longest, durations.get(row));
        }
        flows += handle.batch().getRowCount();
      }
      IO.println("Batches found: " + handle.accounting().found());
    }
    IO.println(flows + " flows, the longest of " + longest + " ms");
  }
}
