package io.hdstore.benchmarks.workload;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A workload's flows as NetFlow v9, in datagrams that fit an Ethernet frame. */
public final class Datagrams {
  public static final int FLOWS_IN_ONE = 27;

  /** Each field's element, its width, and what it holds. Uptime counts from the first flow. */
  private static final List<Entry> TEMPLATE =
      List.of(
          new Entry(8, 4, "ip_src"),
          new Entry(12, 4, "ip_dst"),
          new Entry(7, 2, "port_src"),
          new Entry(11, 2, "port_dst"),
          new Entry(4, 1, "proto"),
          new Entry(6, 1, "tcp_flags"),
          new Entry(1, 8, "bytes"),
          new Entry(2, 4, "packets"),
          new Entry(16, 4, "as_src"),
          new Entry(17, 4, "as_dst"),
          new Entry(10, 4, "if_in"),
          new Entry(14, 4, "if_out"),
          new Entry(22, 4, "began"),
          new Entry(21, 4, "began + duration_ms"));

  private static final int HEADER = 20;
  private static final int RECORD = TEMPLATE.stream().mapToInt(Entry::width).sum();
  private static final int LENGTH = HEADER + 4 + Math.ceilDiv(FLOWS_IN_ONE * RECORD, 4) * 4;
  private static final int TEMPLATE_ID = 256;

  private final List<ByteBuffer> all = new ArrayList<>();

  private record Entry(int element, int width, String value) {}

  /** Takes whole datagrams of the first rows. */
  public Datagrams(Workload workload, long rows) throws SQLException {
    String select =
        "SELECT %s FROM (SELECT *, (timestamp - %d) * 1000 + hash(ip_src, port_src) %% 1000 AS began FROM %s LIMIT %d)"
            .formatted(
                TEMPLATE.stream()
                    .map(entry -> "(" + entry.value() + ")::BIGINT")
                    .collect(Collectors.joining(", ")),
                Dataset.START,
                SqlFile.quoted(workload.parquet()),
                rows / FLOWS_IN_ONE * FLOWS_IN_ONE);
    try (Connection connection =
            DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
        Statement statement = connection.createStatement();
        ResultSet flows = statement.executeQuery(select)) {
      while (flows.next()) {
        all.add(encode(flows));
      }
    }
  }

  public int count() {
    return all.size();
  }

  /** The datagram at this place in an endless repetition, with its flows at their own times. */
  public ByteBuffer get(long place) {
    return all.get((int) (place % all.size())).clear();
  }

  /** Moves a datagram's flows in time, so that they are exported at this second. */
  public static ByteBuffer exportedAt(ByteBuffer datagram, long seconds) {
    return datagram.putInt(8, (int) seconds);
  }

  /** Makes each flow begin and end as it is exported, and gives the sum of their bytes. */
  public static long makeInstantaneous(ByteBuffer datagram) {
    int uptime = datagram.getInt(4);
    long bytes = 0;
    for (int flow = 0, at = HEADER + 4; flow < FLOWS_IN_ONE; flow++) {
      for (Entry entry : TEMPLATE) {
        if (entry.value().equals("bytes")) {
          bytes += datagram.getLong(at);
        } else if (entry.value().startsWith("began")) {
          datagram.putInt(at, uptime);
        }
        at += entry.width();
      }
    }
    return bytes;
  }

  public static ByteBuffer numbered(ByteBuffer datagram, int sequence) {
    return datagram.putInt(12, sequence);
  }

  public static ByteBuffer template() {
    ByteBuffer datagram = ByteBuffer.allocate(HEADER + 8 + 4 * TEMPLATE.size());
    datagram.putChar((char) 9).putChar((char) 1).position(HEADER);
    datagram.putChar('\0').putChar((char) (datagram.capacity() - HEADER));
    datagram.putChar((char) TEMPLATE_ID).putChar((char) TEMPLATE.size());
    TEMPLATE.forEach(
        entry -> datagram.putChar((char) entry.element()).putChar((char) entry.width()));
    return datagram.clear();
  }

  private static ByteBuffer encode(ResultSet flows) throws SQLException {
    ByteBuffer datagram = ByteBuffer.allocate(LENGTH);
    datagram.putChar((char) 9).putChar((char) FLOWS_IN_ONE).position(HEADER);
    datagram.putChar((char) TEMPLATE_ID).putChar((char) (LENGTH - HEADER));
    long latestEnd = 0;
    for (int flow = 0; flow < FLOWS_IN_ONE && (flow == 0 || flows.next()); flow++) {
      for (int field = 0; field < TEMPLATE.size(); field++) {
        long value = flows.getLong(field + 1);
        for (int shift = 8 * (TEMPLATE.get(field).width() - 1); shift >= 0; shift -= 8) {
          datagram.put((byte) (value >> shift));
        }
      }
      latestEnd = Math.max(latestEnd, flows.getLong(TEMPLATE.size()));
    }
    long uptimeSeconds = latestEnd / 1000 + 1;
    return exportedAt(
        datagram.putInt(4, (int) (uptimeSeconds * 1000)), Dataset.START + uptimeSeconds);
  }
}
