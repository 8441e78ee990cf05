package io.hdstore.application.load;

import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.flow.Protocols;
import java.util.Map;
import java.util.Set;

/** Zeek's conn.log, as a table or as JSON. The originator is the source. */
final class ZeekFormat implements FlowFormat {
  /** The TCP flags that the letters of a history stand for. Capitals are the originator's. */
  private static final Map<Character, Integer> FLAGS =
      Map.of('f', 0x01, 's', 0x02, 'r', 0x04, 'a', 0x10, 'h', 0x12);

  @Override
  public FileFormat format() {
    return FileFormat.ZEEK;
  }

  @Override
  public String title() {
    return "Zeek's conn.log";
  }

  @Override
  public boolean isShownBy(Set<String> columns) {
    return columns.containsAll(Set.of("ts", "idorigh", "idresph", "origipbytes"));
  }

  @Override
  public Set<String> keyColumns() {
    return Set.of("origipbytes", "origpkts");
  }

  @Override
  public Set<String> timeColumns() {
    return Set.of("ts", "duration");
  }

  @Override
  public void map(FlowRecords flows) {
    new FlowTimes(flows).start("ts").duration("duration").set();
    flows.copy(FlowField.IP_SRC, "idorigh");
    flows.copy(FlowField.IP_DST, "idresph");
    flows.copy(FlowField.PORT_SRC, "idorigp");
    flows.copy(FlowField.PORT_DST, "idrespp");
    flows.copy(FlowField.VLAN_IN, "vlan");
    flows.copy(FlowField.RAW_BYTES, "origipbytes");
    flows.copy(FlowField.RAW_PACKETS, "origpkts");
    flows.copyReverse(FlowField.RAW_BYTES, "respipbytes");
    flows.copyReverse(FlowField.RAW_PACKETS, "resppkts");
    flows.copy(FlowField.PROTO, "ipproto");
    flows.protocol("proto", Map.of());
    FlowColumn protocols = flows.column(FlowField.PROTO);
    for (int row = 0; row < flows.source().size(); row++) {
      if (protocols.get(row) == Protocols.TCP) {
        setFlags(flows, row);
      } else if (flows.isIcmp(row) && flows.word("idorigh", row).contains(":")) {
        protocols.set(row, Protocols.IPV6_ICMP);
      }
    }
    // Zeek keeps an ICMP message's type in the place of the first port.
    FlowColumn ports = flows.column(FlowField.PORT_SRC);
    flows.set(FlowField.ICMP_TYPE, row -> ports.get(row) & 0xff);
  }

  private static void setFlags(FlowRecords flows, int row) {
    Cells histories = flows.cells("history");
    if (histories == null || histories.values().isNull(row)) {
      return;
    }
    String history = histories.text(row);
    int[] flags = new int[2];
    for (int at = 0; at < history.length(); at++) {
      char letter = history.charAt(at);
      flags[Character.isUpperCase(letter) ? 0 : 1] |=
          FLAGS.getOrDefault(Character.toLowerCase(letter), 0);
    }
    flows.column(FlowField.TCP_FLAGS).set(row, flags[0]);
    flows.reverse(FlowField.TCP_FLAGS).set(row, flags[1]);
  }
}
