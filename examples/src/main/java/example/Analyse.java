package example;

import io.hdstore.sdk.analysis.RecordGraph;
import io.hdstore.sdk.analysis.VectorSearch;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.query.QueryClient;
import io.hdstore.sdk.query.QueryHandle;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Finds the most central host of the SSH traffic, and the hosts whose flows are mostly DNS. */
public final class Analyse {
  void main() {
    try (Connection connection = Connect.fromEnvironment();
        QueryClient client = new QueryClient(connection)) {
      QueryHandle ssh = client.sql("SELECT ip_src, ip_dst, bytes FROM ipflow WHERE port_dst = 22");
      RecordGraph graph = RecordGraph.of(ssh, "ip_src", "ip_dst", "bytes");
      String hub = graph.pageRank().firstEntry().getKey();
      IO.println(hub + " has " + graph.neighbours(hub).size() + " neighbours");

      QueryHandle hosts =
          client.sql(
              """
              SELECT ip_src, [count(*) FILTER (port_dst = 53), count(*) FILTER (port_dst <> 53)] AS mix
              FROM ipflow GROUP BY 1\
              """);
      try (VectorSchemaRoot nearest = VectorSearch.nearest(hosts, "mix", new double[] {1, 0}, 5)) {
        IO.println(nearest.contentToTSVString());
      }
    }
  }
}
