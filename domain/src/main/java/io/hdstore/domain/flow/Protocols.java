package io.hdstore.domain.flow;

import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** IP protocols by their keywords at IANA. One without a keyword has its number as its label. */
public final class Protocols {
  private static final int ICMP = 1;
  public static final int TCP = 6;
  private static final int UDP = 17;
  public static final int IPV6_ICMP = 58;

  /** Ten to a line, from 0. */
  private static final String KEYWORDS =
      """
      hopopt icmp igmp ggp ipv4 st tcp cbt egp igp
      bbn-rcc-mon nvp-ii pup argus emcon xnet chaos udp mux dcn-meas
      hmp prm xns-idp trunk-1 trunk-2 leaf-1 leaf-2 rdp irtp iso-tp4
      netblt mfe-nsp merit-inp dccp 3pc idpr xtp ddp idpr-cmtp tp++
      il ipv6 sdrp ipv6-route ipv6-frag idrp rsvp gre dsr bna
      esp ah i-nlsp swipe narp min-ipv4 tlsp skip ipv6-icmp ipv6-nonxt
      ipv6-opts 61 cftp 63 sat-expak kryptolan rvd ippc 68 sat-mon
      visa ipcv cpnx cphb wsn pvp br-sat-mon sun-nd wb-mon wb-expak
      iso-ip vmtp secure-vmtp vines iptm nsfnet-igp dgp tcf eigrp ospf
      sprite-rpc larp mtp ax.25 ipip micp scc-sp etherip encap 99
      gmtp ifmp pnni pim aris scps qnx a/n ipcomp snp
      compaq-peer ipx-in-ip vrrp pgm 114 l2tp ddx iatp stp srp
      uti smp sm ptp isis fire crtp crudp sscopmce iplt
      sps pipe sctp fc rsvp-e2e-ignore mobility-header udplite mpls-in-ip manet hip
      shim6 wesp rohc ethernet aggfrag nsh
      """;

  static final Enumeration LABELS = labels();

  private Protocols() {}

  public static boolean isIcmp(long protocol) {
    return protocol == ICMP || protocol == IPV6_ICMP;
  }

  /** The number for a keyword in lower case, or {@link Events#NOTHING}. */
  public static long named(String keyword) {
    return switch (keyword) {
      case "icmpv6", "icmp6" -> IPV6_ICMP;
      case "ospfigp" -> named("ospf");
      default -> Objects.requireNonNullElse(LABELS.code(keyword), Events.NOTHING);
    };
  }

  /** TCP, UDP, DCCP, SCTP and UDP-Lite. */
  public static boolean hasPorts(long protocol) {
    return protocol == TCP
        || protocol == UDP
        || protocol == 33
        || protocol == 132
        || protocol == 136;
  }

  private static Enumeration labels() {
    List<String> keywords = List.of(KEYWORDS.split("\\s+"));
    Map<Long, String> labels = new HashMap<>();
    for (int code = 0; code < 256; code++) {
      labels.put((long) code, code < keywords.size() ? keywords.get(code) : "" + code);
    }
    return new Enumeration("protocols", ValueType.UINT8, labels, null);
  }
}
