package io.hdstore.adapters.collector.netflow;

import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.flow.Protocols;
import java.util.List;

/** Finds the type and code of ICMP flows. Exporters with no element for them use a port. */
final class IcmpStep implements Step {
  private final Spot protocol;
  private final List<Spot> both;
  private final List<Spot> types;
  private final List<Spot> codes;

  IcmpStep(Spot protocol, Layout layout) {
    this.protocol = protocol;
    types = layout.numbers(Element.ICMP_TYPE_IPV4, Element.ICMP_TYPE_IPV6);
    codes = layout.numbers(Element.ICMP_CODE_IPV4, Element.ICMP_CODE_IPV6);
    List<Spot> own = layout.numbers(Element.ICMP_TYPE_CODE_IPV4, Element.ICMP_TYPE_CODE_IPV6);
    both = own.isEmpty() && types.isEmpty() ? layout.numbers(Element.DESTINATION_PORT) : own;
  }

  @Override
  public void decode(Records records, FlowBuffer flows, int first) {
    if (both.isEmpty() && types.isEmpty()) {
      return;
    }
    for (int record = 0; record < records.count(); record++) {
      if (Protocols.isIcmp(protocol.read(records, record))) {
        long value =
            both.isEmpty()
                ? (read(types, records, record) << 8) | (read(codes, records, record) & 0xff)
                : read(both, records, record);
        flows.column(FlowField.ICMP_TYPE).set(first + record, (value >> 8) & 0xff);
        flows.column(FlowField.ICMP_CODE).set(first + record, value & 0xff);
      }
    }
  }

  /** The first of the values that is not zero. */
  private static long read(List<Spot> spots, Records records, int record) {
    long value = 0;
    for (int i = 0; value == 0 && i < spots.size(); i++) {
      value = spots.get(i).read(records, record);
    }
    return value;
  }
}
