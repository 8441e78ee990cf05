package io.hdstore.adapters.collector.netflow;

/** The information elements that the collector reads, by their numbers at IANA. */
final class Element {
  /** Marks an element of enterprise 29305: the same for the way back (RFC 5103). */
  static final int REVERSE = 1 << 16;

  /** Marks the type of a NetFlow v9 scope, which has numbers of its own. */
  static final int SCOPE = 1 << 17;

  /** Any element of another enterprise. */
  static final int FOREIGN = -1;

  static final int SCOPE_INTERFACE = SCOPE | 2;
  static final int SCOPE_TEMPLATE = SCOPE | 5;

  static final int OCTET_DELTA_COUNT = 1;
  static final int PACKET_DELTA_COUNT = 2;
  static final int PROTOCOL = 4;
  static final int CLASS_OF_SERVICE = 5;
  static final int TCP_CONTROL_BITS = 6;
  static final int SOURCE_PORT = 7;
  static final int SOURCE_IPV4 = 8;
  static final int SOURCE_IPV4_PREFIX_LENGTH = 9;
  static final int INGRESS_INTERFACE = 10;
  static final int DESTINATION_PORT = 11;
  static final int DESTINATION_IPV4 = 12;
  static final int DESTINATION_IPV4_PREFIX_LENGTH = 13;
  static final int EGRESS_INTERFACE = 14;
  static final int NEXT_HOP_IPV4 = 15;
  static final int SOURCE_AS = 16;
  static final int DESTINATION_AS = 17;
  static final int BGP_NEXT_HOP_IPV4 = 18;
  static final int END_UPTIME = 21;
  static final int START_UPTIME = 22;
  static final int POST_OCTET_DELTA_COUNT = 23;
  static final int POST_PACKET_DELTA_COUNT = 24;
  static final int SOURCE_IPV6 = 27;
  static final int DESTINATION_IPV6 = 28;
  static final int SOURCE_IPV6_PREFIX_LENGTH = 29;
  static final int DESTINATION_IPV6_PREFIX_LENGTH = 30;
  static final int ICMP_TYPE_CODE_IPV4 = 32;
  static final int SAMPLING_INTERVAL = 34;
  static final int SAMPLER_ID = 48;
  static final int SAMPLER_RANDOM_INTERVAL = 50;
  static final int VLAN_ID = 58;
  static final int POST_VLAN_ID = 59;
  static final int IP_VERSION = 60;
  static final int FLOW_DIRECTION = 61;
  static final int NEXT_HOP_IPV6 = 62;
  static final int BGP_NEXT_HOP_IPV6 = 63;
  static final int OCTET_TOTAL_COUNT = 85;
  static final int PACKET_TOTAL_COUNT = 86;
  static final int FORWARDING_STATUS = 89;
  static final int ICMP_TYPE_CODE_IPV6 = 139;
  static final int TEMPLATE_ID = 145;
  static final int OBSERVATION_DOMAIN_ID = 149;
  static final int START_SECONDS = 150;
  static final int END_SECONDS = 151;
  static final int START_MILLISECONDS = 152;
  static final int END_MILLISECONDS = 153;
  static final int START_MICROSECONDS = 154;
  static final int END_MICROSECONDS = 155;
  static final int START_NANOSECONDS = 156;
  static final int END_NANOSECONDS = 157;
  static final int START_DELTA_MICROSECONDS = 158;
  static final int END_DELTA_MICROSECONDS = 159;
  static final int SYSTEM_INIT_MILLISECONDS = 160;
  static final int DURATION_MILLISECONDS = 161;
  static final int DURATION_MICROSECONDS = 162;
  static final int ICMP_TYPE_IPV4 = 176;
  static final int ICMP_CODE_IPV4 = 177;
  static final int ICMP_TYPE_IPV6 = 178;
  static final int ICMP_CODE_IPV6 = 179;
  static final int UDP_SOURCE_PORT = 180;
  static final int UDP_DESTINATION_PORT = 181;
  static final int TCP_SOURCE_PORT = 182;
  static final int TCP_DESTINATION_PORT = 183;
  static final int POST_NAT_SOURCE_IPV4 = 225;
  static final int POST_NAT_DESTINATION_IPV4 = 226;
  static final int POST_NAT_SOURCE_PORT = 227;
  static final int POST_NAT_DESTINATION_PORT = 228;
  static final int NAT_EVENT = 230;
  static final int INITIATOR_OCTETS = 231;
  static final int RESPONDER_OCTETS = 232;
  static final int FIREWALL_EVENT = 233;
  static final int DOT1Q_VLAN_ID = 243;
  static final int INGRESS_PHYSICAL_INTERFACE = 252;
  static final int EGRESS_PHYSICAL_INTERFACE = 253;
  static final int POST_DOT1Q_VLAN_ID = 254;
  static final int POST_NAT_SOURCE_IPV6 = 281;
  static final int POST_NAT_DESTINATION_IPV6 = 282;
  static final int INITIATOR_PACKETS = 298;
  static final int RESPONDER_PACKETS = 299;
  static final int SELECTOR_ID = 302;
  static final int SAMPLING_PACKET_INTERVAL = 305;
  static final int SAMPLING_PACKET_SPACE = 306;
  static final int SAMPLING_TIME_INTERVAL = 307;
  static final int SAMPLING_TIME_SPACE = 308;
  static final int SAMPLING_SIZE = 309;
  static final int SAMPLING_POPULATION = 310;
  static final int SAMPLING_PROBABILITY = 311;
  static final int DATA_LINK_FRAME_SIZE = 312;
  static final int IP_HEADER_PACKET_SECTION = 313;
  static final int DATA_LINK_FRAME_SECTION = 315;
  static final int OBSERVATION_SECONDS = 322;
  static final int OBSERVATION_MILLISECONDS = 323;
  static final int OBSERVATION_MICROSECONDS = 324;
  static final int OBSERVATION_NANOSECONDS = 325;
  static final int PORT_RANGE_START = 361;
  static final int PORT_RANGE_END = 362;

  // Older Cisco ASA releases use these in NetFlow v9.
  static final int ASA_NAT_SOURCE_IPV4 = 40001;
  static final int ASA_NAT_DESTINATION_IPV4 = 40002;
  static final int ASA_NAT_SOURCE_PORT = 40003;
  static final int ASA_NAT_DESTINATION_PORT = 40004;
  static final int ASA_FIREWALL_EVENT = 40005;

  private Element() {}
}
