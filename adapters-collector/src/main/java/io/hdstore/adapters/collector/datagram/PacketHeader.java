package io.hdstore.adapters.collector.datagram;

import static io.hdstore.adapters.collector.datagram.Wire.u16;
import static io.hdstore.adapters.collector.datagram.Wire.u8;

import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.flow.Protocols;

/**
 * Fills a row from the first bytes of a sampled packet. They may end anywhere, and what they do not
 * reach stays null.
 */
public record PacketHeader(byte[] data, int end, FlowBuffer flows, int row) {
  private static final int IPV4 = 0x0800;
  private static final int IPV6 = 0x86dd;
  private static final int PPPOE = 0x8864;
  private static final int FRAGMENT = 44;
  private static final int AUTHENTICATION = 51;

  public void ethernet(int start) {
    int at = start + 12;
    for (; at + 4 <= end && isVlanTag(u16(data, at)); at += 4) {
      if (at == start + 12) {
        flows.column(FlowField.VLAN_IN).set(row, u16(data, at + 2) & 0xfff);
      }
    }
    switch (at + 2 <= end ? u16(data, at) : 0) {
      case IPV4, IPV6 -> ip(at + 2);
      case 0x8847, 0x8848 -> mpls(at + 2);
      case PPPOE -> {
        if (at + 10 <= end && (u16(data, at + 8) == 0x21 || u16(data, at + 8) == 0x57)) {
          ip(at + 10);
        }
      }
      default -> {}
    }
  }

  public void mpls(int start) {
    for (int at = start; at + 4 <= end; at += 4) {
      boolean isLastLabel = (data[at + 2] & 1) != 0;
      if (isLastLabel) {
        ip(at + 4);
        return;
      }
    }
  }

  public void ip(int at) {
    if (at + 20 <= end && u8(data, at) >> 4 == 4) {
      addresses(at + 12, 4, u8(data, at + 1));
      lengthIfAbsent(u16(data, at + 2));
      boolean isFirstFragment = (u16(data, at + 6) & 0x1fff) == 0;
      transport(u8(data, at + 9), isFirstFragment ? at + 4 * Math.max(5, data[at] & 15) : end);
    } else if (at + 40 <= end && u8(data, at) >> 4 == 6) {
      addresses(at + 8, 16, (u16(data, at) >> 4) & 0xff);
      lengthIfAbsent(40 + u16(data, at + 4));
      afterExtensions(u8(data, at + 6), at + 40);
    }
  }

  private void addresses(int at, int width, int tos) {
    Wire.address(data, at, width, flows.column(FlowField.IP_SRC), row);
    Wire.address(data, at + width, width, flows.column(FlowField.IP_DST), row);
    flows.column(FlowField.TOS).set(row, tos);
  }

  private void lengthIfAbsent(int length) {
    if (flows.column(FlowField.RAW_BYTES).isNull(row)) {
      flows.column(FlowField.RAW_BYTES).set(row, length);
    }
  }

  private void afterExtensions(int first, int start) {
    int protocol = first;
    int at = start;
    while (at + 8 <= end && isExtension(protocol)) {
      int next =
          switch (protocol) {
            case FRAGMENT -> u16(data, at + 2) >> 3 == 0 ? at + 8 : end;
            case AUTHENTICATION -> at + 4 * (u8(data, at + 1) + 2);
            default -> at + 8 * (u8(data, at + 1) + 1);
          };
      protocol = u8(data, at);
      at = next;
    }
    transport(protocol, at);
  }

  private void transport(int protocol, int at) {
    flows.column(FlowField.PROTO).set(row, protocol);
    if (Protocols.isIcmp(protocol) && at + 2 <= end) {
      flows.column(FlowField.ICMP_TYPE).set(row, u8(data, at));
      flows.column(FlowField.ICMP_CODE).set(row, u8(data, at + 1));
    } else if (Protocols.hasPorts(protocol) && at + 4 <= end) {
      flows.column(FlowField.PORT_SRC).set(row, u16(data, at));
      flows.column(FlowField.PORT_DST).set(row, u16(data, at + 2));
    }
    if (protocol == Protocols.TCP && at + 14 <= end) {
      flows.column(FlowField.TCP_FLAGS).set(row, u8(data, at + 13));
    }
  }

  private static boolean isVlanTag(int type) {
    return type == 0x8100 || type == 0x88a8 || type == 0x9100;
  }

  /** Hop-by-hop options, routing, fragment, authentication or destination options. */
  private static boolean isExtension(int protocol) {
    return protocol == 0
        || protocol == 43
        || protocol == FRAGMENT
        || protocol == AUTHENTICATION
        || protocol == 60;
  }
}
