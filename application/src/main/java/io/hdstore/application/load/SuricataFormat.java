package io.hdstore.application.load;

import io.hdstore.domain.flow.FlowField;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;

/**
 * The flow events of Suricata's eve.json. The client is the source. Its reader gives the members of
 * {@code flow} and {@code tcp} as columns.
 */
final class SuricataFormat implements FlowFormat {
  @Override
  public FileFormat format() {
    return FileFormat.SURICATA;
  }

  @Override
  public String title() {
    return "Suricata's eve.json";
  }

  @Override
  public boolean isShownBy(Set<String> columns) {
    return columns.containsAll(Set.of("timestamp", "eventtype", "flowid", "srcip", "destip"));
  }

  @Override
  public Set<String> keyColumns() {
    return Set.of("eventtype");
  }

  @Override
  public Set<String> timeColumns() {
    return Set.of();
  }

  /** Other events repeat their flow's counters, and so does a {@code netflow} event. */
  @Override
  public IntPredicate flowsAmong(FlowRecords records) {
    return row -> records.word("eventtype", row).equals("flow");
  }

  @Override
  public void map(FlowRecords flows) {
    new FlowTimes(flows).start("flowstart", "timestamp").end("flowend").set();
    flows.copy(FlowField.IP_SRC, "srcip");
    flows.copy(FlowField.IP_DST, "destip");
    flows.copy(FlowField.PORT_SRC, "srcport");
    flows.copy(FlowField.PORT_DST, "destport");
    flows.protocol("proto", Map.of());
    flows.copy(FlowField.ICMP_TYPE, "icmptype");
    flows.copy(FlowField.ICMP_CODE, "icmpcode");
    flows.copy(FlowField.RAW_BYTES, "flowbytestoserver");
    flows.copy(FlowField.RAW_PACKETS, "flowpktstoserver");
    flows.copyReverse(FlowField.RAW_BYTES, "flowbytestoclient");
    flows.copyReverse(FlowField.RAW_PACKETS, "flowpktstoclient");
    ToLongFunction<String> hexadecimal = word -> Long.parseLong(word, 16);
    flows.words(FlowField.TCP_FLAGS, "tcptcpflagsts", hexadecimal);
    flows.words(
        flows.reverse(FlowField.TCP_FLAGS), FlowField.TCP_FLAGS, "tcptcpflagstc", hexadecimal);
    flows.words(
        FlowField.VLAN_IN, "vlan", tags -> Long.parseLong(tags.replaceAll("^\\[|[,\\]].*", "")));
    flows.labels(
        FlowField.ACTION,
        "flowaction",
        Map.of("pass", FlowField.Action.ALLOW, "drop", FlowField.Action.DENY));
  }
}
