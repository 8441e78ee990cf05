package io.hdstore.application.load;

import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowField;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The JSON of goflow2, with the names of its first and second release. Counters come unscaled. */
final class Goflow2Format implements FlowFormat {
  private static final Pattern PREFIX_LENGTH = Pattern.compile("[0-9]{1,3}");

  @Override
  public FileFormat format() {
    return FileFormat.GOFLOW2;
  }

  @Override
  public String title() {
    return "goflow2's JSON";
  }

  @Override
  public boolean isShownBy(Set<String> columns) {
    return columns.containsAll(Set.of("sampleraddress", "srcaddr"))
        && !Collections.disjoint(columns, Set.of("timereceivedns", "timereceived"));
  }

  @Override
  public Set<String> keyColumns() {
    return Set.of("timereceivedns", "timereceived", "timeflowstartns", "timeflowstart");
  }

  @Override
  public Set<String> timeColumns() {
    return Set.of();
  }

  @Override
  public void map(FlowRecords flows) {
    new FlowTimes(flows)
        .start("timeflowstartns", "timeflowstartms", "timeflowstart")
        .end("timeflowendns", "timeflowendms", "timeflowend")
        .received("timereceivedns", "timereceived")
        .set();
    flows.copy(FlowField.EXPORTER, "sampleraddress");
    flows.copy(FlowField.SAMPLING_RATE, "samplingrate");
    flows.copy(FlowField.RAW_BYTES, "bytes");
    flows.copy(FlowField.RAW_PACKETS, "packets");
    flows.copy(FlowField.IP_SRC, "srcaddr");
    flows.copy(FlowField.IP_DST, "dstaddr");
    flows.copy(FlowField.PORT_SRC, "srcport");
    flows.copy(FlowField.PORT_DST, "dstport");
    flows.protocol("proto", Map.of());
    flows.translate(FlowField.TCP_FLAGS, "tcpflags", flags -> flags & 0xff);
    flows.copy(FlowField.TOS, "iptos");
    flows.copy(FlowField.ICMP_TYPE, "icmptype");
    flows.copy(FlowField.ICMP_CODE, "icmpcode");
    flows.copy(FlowField.IF_IN, "inif");
    flows.copy(FlowField.IF_OUT, "outif");
    flows.copy(FlowField.AS_SRC, "srcas");
    flows.copy(FlowField.AS_DST, "dstas");
    for (String name : List.of("srcvlan", "vlanid")) {
      flows.translate(FlowField.VLAN_IN, name, Goflow2Format::vlan);
    }
    flows.translate(FlowField.VLAN_OUT, "dstvlan", Goflow2Format::vlan);
    flows.copy(FlowField.NEXT_HOP, "nexthop", "bgpnexthop");
    flows.words(FlowField.MASK_SRC, "srcnet", Goflow2Format::prefixLength);
    flows.words(FlowField.MASK_DST, "dstnet", Goflow2Format::prefixLength);
    flows.translate(FlowField.ACTION, "forwardingstatus", Events::ofForwardingStatus);
  }

  /** It passes on the 32 ones with which sFlow says that there is none. */
  private static long vlan(long id) {
    return id == 0 || id > 0xffff ? Events.NOTHING : id & 0xfff;
  }

  /** A network, a bare length, or words such as "invalid Prefix" for a flow with no address. */
  private static long prefixLength(String word) {
    String length = word.substring(word.indexOf('/') + 1);
    return PREFIX_LENGTH.matcher(length).matches() ? Long.parseLong(length) : Events.NOTHING;
  }
}
