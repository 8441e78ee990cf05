package io.hdstore.application.load;

import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** nfdump's JSON, its CSV up to release 1.7.4, and the CSV of later ones. Counters come scaled. */
final class NfdumpFormat implements FlowFormat {
  /** The names that are not IANA's. */
  private static final String SPELLINGS =
      """
      ipip=4 bbn=10 nvpii=11 encom=14 dcn=19 xns=22 trnk1=23 trnk2=24 leaf1=25 leaf2=26 iso-4=29
      netbk=30 mfesp=31 meinp=32 rte6=43 frag6=44 mhrp=48 inlsp=52 mobil=55 icmp6=58 nohe6=59
      opts6=60 host=61 net=63 satnt=64 klan=65 fs=68 satm=69 bsatm=76 sunnd=77 wbmon=78 wbexp=79
      isoip=80 svmtp=82 ttp=84 nsigp=85 s-rpc=90 os=94 sccsp=96 ethip=97 ipcmp=108 cpqpp=110
      ipxip=111 0hop=114 isis4=124 mhead=135 udp-l=136 mpls=137
      """;

  private static final Map<String, Integer> PROTOCOLS =
      Stream.of(SPELLINGS.split("\\s+"))
          .map(pair -> pair.split("=", 2))
          .collect(Collectors.toMap(pair -> pair[0], pair -> Integer.valueOf(pair[1])));

  private static final String OCTET = "(1?\\d?\\d|2[0-4]\\d|25[0-5])";
  private static final Pattern TYPE_AND_CODE = Pattern.compile(OCTET + "[.,]" + OCTET);

  /** From the lowest bit up. */
  private static final String FLAGS = "fsrpauec";

  private static final Map<String, FlowField.Direction> DIRECTIONS =
      Map.of(
          "0",
          FlowField.Direction.INGRESS,
          "i",
          FlowField.Direction.INGRESS,
          "1",
          FlowField.Direction.EGRESS,
          "e",
          FlowField.Direction.EGRESS);

  @Override
  public FileFormat format() {
    return FileFormat.NFDUMP;
  }

  @Override
  public String title() {
    return "nfdump's output";
  }

  @Override
  public boolean isShownBy(Set<String> columns) {
    return columns.containsAll(Set.of("ts", "te", "td", "sa", "da", "ipkt", "ibyt"))
        || columns.containsAll(Set.of("exportsysid", "inbytes"))
        || (columns.containsAll(Set.of("firstseen", "proto", "srcaddr", "srcport", "dstaddr"))
            && (columns.containsAll(Set.of("duration", "flows"))
                || columns.containsAll(Set.of("cnt", "af"))));
  }

  @Override
  public Set<String> keyColumns() {
    return Set.of("sa", "da", "ibyt", "inbytes", "firstseen", "exportsysid");
  }

  @Override
  public Set<String> timeColumns() {
    return Set.of("ts", "te", "td", "tr", "firstseen", "lastseen", "duration", "received");
  }

  @Override
  public boolean writesLocalTimes() {
    return true;
  }

  @Override
  public void map(FlowRecords flows) {
    new FlowTimes(flows)
        .start("ts", "first", "tfirst", "firstseen")
        .end("te", "last", "tlast", "lastseen", "tevent", "eventtime")
        .duration("td")
        .duration("duration")
        .received("tr", "received")
        .set();
    flows.copy(FlowField.RAW_BYTES, "ibyt", "inbytes", "bytes");
    flows.copy(FlowField.RAW_PACKETS, "ipkt", "inpackets", "packets");
    flows.copyReverse(FlowField.RAW_BYTES, "obyt", "outbytes");
    flows.copyReverse(FlowField.RAW_PACKETS, "opkt", "outpackets");
    packet(flows);
    route(flows);
    firewall(flows);
  }

  private static void packet(FlowRecords flows) {
    flows.copy(FlowField.IP_SRC, "sa", "src4addr", "srcaddr");
    flows.copy(FlowField.IP_DST, "da", "dst4addr", "dstaddr");
    preferIpv6OverZeros(flows);
    flows.copy(FlowField.IP_SRC, "src6addr");
    flows.copy(FlowField.IP_DST, "dst6addr");
    flows.protocol("pr", PROTOCOLS);
    flows.protocol("proto", PROTOCOLS);
    flows.copy(FlowField.PORT_SRC, "sp", "srcport");
    flows.copy(FlowField.ICMP_TYPE, "icmptype");
    flows.copy(FlowField.ICMP_CODE, "icmpcode");
    destinationPort(flows, "dp");
    destinationPort(flows, "dstport");
    for (String name : List.of("flg", "tcpflags", "flags")) {
      flows.words(FlowField.TCP_FLAGS, name, NfdumpFormat::flags);
    }
    flows.copy(FlowField.TOS, "stos", "srctos", "tos");
  }

  private static void route(FlowRecords flows) {
    flows.copy(FlowField.EXPORTER, "ra", "ip4router", "ip6router", "routerip");
    flows.copy(FlowField.IF_IN, "in", "inputsnmp", "input");
    flows.copy(FlowField.IF_OUT, "out", "outputsnmp", "output");
    flows.copy(FlowField.AS_SRC, "sas", "srcas");
    flows.copy(FlowField.AS_DST, "das", "dstas");
    flows.copy(FlowField.MASK_SRC, "smk", "srcmask");
    flows.copy(FlowField.MASK_DST, "dmk", "dstmask");
    flows.copy(FlowField.VLAN_IN, "svln", "srcvlan", "vlanid");
    flows.copy(FlowField.VLAN_OUT, "dvln", "dstvlan", "postvlanid");
    flows.copy(
        FlowField.NEXT_HOP,
        "nh",
        "ip4nexthop",
        "ip6nexthop",
        "nextip",
        "nhb",
        "bgp4nexthop",
        "bgp6nexthop",
        "bgpnextip");
    flows.labels(FlowField.DIRECTION, "dir", DIRECTIONS);
    flows.labels(FlowField.DIRECTION, "direction", DIRECTIONS);
  }

  private static void firewall(FlowRecords flows) {
    flows.copy(FlowField.NAT_IP_SRC, "src4xltip", "src6xltip", "srcxip");
    flows.copy(FlowField.NAT_IP_DST, "dst4xltip", "dst6xltip", "dstxip");
    flows.copy(FlowField.NAT_PORT_SRC, "srcxltport", "srcxport", "pblockstart", "pbstart");
    flows.copy(FlowField.NAT_PORT_DST, "dstxltport", "dstxport");
    flows.copy(FlowField.NAT_PORT_LAST, "pblockend", "pbend");
    flows.translate(FlowField.NAT_EVENT, "nateventid", Events::ofNatEvent);
    flows.translate(FlowField.ACTION, "eventid", Events::ofFirewallEvent);
    flows.translate(FlowField.ACTION, "fwd", Events::ofForwardingStatus);
    flows.translate(FlowField.ACTION, "fwdstatus", Events::ofForwardingStatus);
  }

  /** A record of a template with both families has both, and one of them is zeros. */
  private static void preferIpv6OverZeros(FlowRecords flows) {
    FlowColumn sources = flows.column(FlowField.IP_SRC);
    FlowColumn destinations = flows.column(FlowField.IP_DST);
    for (int row = 0; row < flows.source().size(); row++) {
      if (sources.isZero(row)
          && destinations.isZero(row)
          && !flows.word("dst6addr", row).isEmpty()) {
        sources.setNull(row);
        destinations.setNull(row);
      }
    }
  }

  /** An ICMP flow's port holds its type and code, as one number or as {@code 3.1}. */
  private static void destinationPort(FlowRecords flows, String name) {
    Cells cells = flows.cells(name);
    if (cells != null && cells.wholes() == null) {
      flows.set(
          FlowField.PORT_DST,
          row -> flows.isIcmp(row) ? typeAndCode(flows.word(name, row)) : Events.NOTHING);
    }
    flows.copy(FlowField.PORT_DST, name);
    FlowColumn ports = flows.column(FlowField.PORT_DST);
    flows.set(FlowField.ICMP_TYPE, row -> ports.isNull(row) ? Events.NOTHING : ports.get(row) >> 8);
    flows.set(
        FlowField.ICMP_CODE, row -> ports.isNull(row) ? Events.NOTHING : ports.get(row) & 0xff);
  }

  private static long typeAndCode(String word) {
    Matcher parts = TYPE_AND_CODE.matcher(word);
    return parts.matches()
        ? (Long.parseLong(parts.group(1)) << 8) | Long.parseLong(parts.group(2))
        : Events.NOTHING;
  }

  private static long flags(String word) {
    if (Character.isDigit(word.charAt(0))) {
      return Long.decode(word) & 0xff;
    }
    if (!word.matches("[." + FLAGS + "]+")) {
      throw new IllegalArgumentException();
    }
    return word.chars()
        .filter(letter -> letter != '.')
        .map(letter -> 1 << FLAGS.indexOf(letter))
        .reduce(0, (a, b) -> a | b);
  }
}
