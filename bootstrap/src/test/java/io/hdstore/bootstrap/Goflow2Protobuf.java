package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Writes what goflow2 would send as protobuf for a flow that it printed as JSON. */
final class Goflow2Protobuf {
  /** From flow.proto. The first release has the times in seconds and milliseconds. */
  private static final List<String> NUMBERS =
      List.of(
          """
          type 1 time_received 2 sampling_rate 3 sequence_num 4 time_flow_end 5 src_addr 6
          dst_addr 7 bytes 9 packets 10 sampler_address 11 next_hop 12 next_hop_as 13 src_as 14
          dst_as 15 src_net 16 dst_net 17 in_if 18 out_if 19 proto 20 src_port 21 dst_port 22
          ip_tos 23 forwarding_status 24 ip_ttl 25 tcp_flags 26 vlan_id 29 icmp_type 31
          icmp_code 32 src_vlan 33 dst_vlan 34 time_flow_start 38 ip_flags 38 time_flow_start_ms 63
          time_flow_end_ms 64 bgp_next_hop 100 time_received_ns 110 time_flow_start_ns 111
          time_flow_end_ns 112\
          """
              .split("\\s+"));

  private static final Map<String, Integer> WORDS =
      Map.of("IPFIX", 4, "SFLOW_5", 1, "TCP", 6, "UDP", 17, "ICMP", 1, "IPv6-ICMP", 58, "IGMP", 2);

  private Goflow2Protobuf() {}

  static byte[] of(String json, boolean withLength) throws IOException {
    JsonNode flow = JsonMapper.shared().readTree(json);
    var bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    for (int i = 0; i < NUMBERS.size(); i += 2) {
      String text = flow.path(NUMBERS.get(i)).asString("");
      text =
          WORDS.containsKey(text)
              ? WORDS.get(text).toString()
              : text.replaceFirst(".*/|invalid Prefix", "");
      int number = Integer.parseInt(NUMBERS.get(i + 1));
      if (text.contains(".") || text.contains(":")) {
        out.writeByteArray(number, InetAddress.ofLiteral(text).getAddress());
      } else if (!text.isEmpty() && !text.equals("0")) {
        out.writeUInt64(number, Long.parseUnsignedLong(text));
      }
    }
    out.writeByteArray(1001, "a custom field".getBytes(UTF_8));
    out.flush();
    if (!withLength) {
      return bytes.toByteArray();
    }
    var framed = new ByteArrayOutputStream();
    out = CodedOutputStream.newInstance(framed);
    out.writeByteArrayNoTag(bytes.toByteArray());
    out.flush();
    return framed.toByteArray();
  }
}
