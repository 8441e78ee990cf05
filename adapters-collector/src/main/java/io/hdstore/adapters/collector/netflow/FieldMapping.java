package io.hdstore.adapters.collector.netflow;

import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowField;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Says which elements fill which field, apart from times and sampling rates. */
final class FieldMapping {
  private final Layout layout;
  private final List<Step> steps = new ArrayList<>();

  private FieldMapping(Layout layout) {
    this.layout = layout;
  }

  static Step[] compile(Layout layout) {
    FieldMapping mapping = new FieldMapping(layout);
    mapping.counters();
    mapping.packet();
    mapping.route();
    mapping.firewall();
    return mapping.steps.toArray(Step[]::new);
  }

  private void counters() {
    Spot bytes =
        layout.number(
            Element.OCTET_DELTA_COUNT,
            Element.OCTET_TOTAL_COUNT,
            Element.INITIATOR_OCTETS,
            Element.POST_OCTET_DELTA_COUNT);
    Spot packets =
        layout.number(
            Element.PACKET_DELTA_COUNT,
            Element.PACKET_TOTAL_COUNT,
            Element.INITIATOR_PACKETS,
            Element.POST_PACKET_DELTA_COUNT);
    if (bytes != null) {
      steps.add(Steps.number(bytes, FlowField.RAW_BYTES));
    }
    if (packets != null) {
      steps.add(Steps.number(packets, FlowField.RAW_PACKETS));
    }
    reverse(
        FlowField.RAW_BYTES,
        Element.REVERSE | Element.OCTET_DELTA_COUNT,
        Element.REVERSE | Element.OCTET_TOTAL_COUNT,
        Element.RESPONDER_OCTETS);
    reverse(
        FlowField.RAW_PACKETS,
        Element.REVERSE | Element.PACKET_DELTA_COUNT,
        Element.REVERSE | Element.PACKET_TOTAL_COUNT,
        Element.RESPONDER_PACKETS);
    reverse(FlowField.TCP_FLAGS, Element.REVERSE | Element.TCP_CONTROL_BITS);
  }

  private void packet() {
    end(FlowField.IP_SRC, Element.SOURCE_IPV4, Element.SOURCE_IPV6, Element.DESTINATION_IPV6);
    end(FlowField.IP_DST, Element.DESTINATION_IPV4, Element.DESTINATION_IPV6, Element.SOURCE_IPV6);
    number(
        FlowField.PORT_SRC, Element.SOURCE_PORT, Element.TCP_SOURCE_PORT, Element.UDP_SOURCE_PORT);
    number(
        FlowField.PORT_DST,
        Element.DESTINATION_PORT,
        Element.TCP_DESTINATION_PORT,
        Element.UDP_DESTINATION_PORT);
    number(FlowField.PROTO, Element.PROTOCOL);
    number(FlowField.TOS, Element.CLASS_OF_SERVICE);
    layout
        .numbers(Element.TCP_CONTROL_BITS)
        .forEach(
            spot ->
                steps.add(Steps.number(lastBytes(spot, FlowField.TCP_FLAGS), FlowField.TCP_FLAGS)));
    layout.numbers(Element.PROTOCOL).forEach(spot -> steps.add(new IcmpStep(spot, layout)));
  }

  private void route() {
    number(FlowField.IF_IN, Element.INGRESS_INTERFACE, Element.INGRESS_PHYSICAL_INTERFACE);
    number(FlowField.IF_OUT, Element.EGRESS_INTERFACE, Element.EGRESS_PHYSICAL_INTERFACE);
    number(FlowField.AS_SRC, Element.SOURCE_AS);
    number(FlowField.AS_DST, Element.DESTINATION_AS);
    number(
        FlowField.MASK_SRC, Element.SOURCE_IPV4_PREFIX_LENGTH, Element.SOURCE_IPV6_PREFIX_LENGTH);
    number(
        FlowField.MASK_DST,
        Element.DESTINATION_IPV4_PREFIX_LENGTH,
        Element.DESTINATION_IPV6_PREFIX_LENGTH);
    translated(FlowField.VLAN_IN, FieldMapping::unlessZero, Element.VLAN_ID, Element.DOT1Q_VLAN_ID);
    translated(
        FlowField.VLAN_OUT,
        FieldMapping::unlessZero,
        Element.POST_VLAN_ID,
        Element.POST_DOT1Q_VLAN_ID);
    translated(FlowField.DIRECTION, Events::ofDirection, Element.FLOW_DIRECTION);
    address(
        FlowField.NEXT_HOP,
        Element.NEXT_HOP_IPV4,
        Element.NEXT_HOP_IPV6,
        Element.BGP_NEXT_HOP_IPV4,
        Element.BGP_NEXT_HOP_IPV6);
    Spot frame = layout.bytes(Element.DATA_LINK_FRAME_SECTION, Element.IP_HEADER_PACKET_SECTION);
    if (frame != null
        && layout.addresses(Element.SOURCE_IPV4, Element.SOURCE_IPV6).isEmpty()
        && layout.number(Element.OCTET_DELTA_COUNT, Element.PACKET_DELTA_COUNT) == null) {
      number(FlowField.RAW_BYTES, Element.DATA_LINK_FRAME_SIZE);
      steps.add(Steps.frame(frame));
    }
  }

  private void firewall() {
    address(
        FlowField.NAT_IP_SRC,
        Element.POST_NAT_SOURCE_IPV4,
        Element.POST_NAT_SOURCE_IPV6,
        Element.ASA_NAT_SOURCE_IPV4);
    address(
        FlowField.NAT_IP_DST,
        Element.POST_NAT_DESTINATION_IPV4,
        Element.POST_NAT_DESTINATION_IPV6,
        Element.ASA_NAT_DESTINATION_IPV4);
    translated(
        FlowField.NAT_PORT_SRC,
        FieldMapping::unlessZero,
        Element.POST_NAT_SOURCE_PORT,
        Element.ASA_NAT_SOURCE_PORT,
        Element.PORT_RANGE_START);
    translated(
        FlowField.NAT_PORT_DST,
        FieldMapping::unlessZero,
        Element.POST_NAT_DESTINATION_PORT,
        Element.ASA_NAT_DESTINATION_PORT);
    translated(FlowField.NAT_PORT_LAST, FieldMapping::unlessZero, Element.PORT_RANGE_END);
    translated(FlowField.NAT_EVENT, Events::ofNatEvent, Element.NAT_EVENT);
    translated(
        FlowField.ACTION,
        Events::ofFirewallEvent,
        Element.FIREWALL_EVENT,
        Element.ASA_FIREWALL_EVENT);
    translated(FlowField.ACTION, Events::ofForwardingStatus, Element.FORWARDING_STATUS);
  }

  /** The first of the elements that is not zero. */
  private void number(FlowField field, int... elements) {
    List<Spot> spots = layout.numbers(elements);
    for (int i = 0; i < spots.size(); i++) {
      steps.add(
          i == 0
              ? Steps.number(spots.get(i), field)
              : Steps.translated(spots.get(i), field, value -> value));
    }
  }

  private void translated(FlowField field, LongUnaryOperator translation, int... elements) {
    layout.numbers(elements).forEach(spot -> steps.add(Steps.translated(spot, field, translation)));
  }

  private void address(FlowField field, int... elements) {
    layout.addresses(elements).forEach(spot -> steps.add(Steps.optionalAddress(spot, field)));
  }

  private void end(FlowField field, int ipv4, int ipv6, int otherIpv6) {
    List<Spot> spots = layout.addresses(ipv4, ipv6);
    if (spots.size() == 2) {
      Spot other = layout.addresses(otherIpv6).stream().findFirst().orElse(null);
      steps.add(
          Steps.eitherAddress(
              spots.get(0), spots.get(1), layout.number(Element.IP_VERSION), other, field));
    } else {
      spots.forEach(spot -> steps.add(Steps.address(spot, field)));
    }
  }

  private void reverse(FlowField field, int... elements) {
    Spot found = layout.number(elements);
    if (found != null) {
      Spot spot = lastBytes(found, field);
      steps.add((records, flows, first) -> Steps.copy(spot, records, flows.reverse(field), first));
    }
  }

  /** As much of a number as the field holds. IPFIX has more TCP flags than the usual eight. */
  private static Spot lastBytes(Spot spot, FlowField field) {
    int width = Math.min(spot.width(), field.field().width());
    return new Spot(spot.element(), spot.offset() + spot.width() - width, width);
  }

  private static long unlessZero(long value) {
    return value == 0 ? Events.NOTHING : value;
  }
}
