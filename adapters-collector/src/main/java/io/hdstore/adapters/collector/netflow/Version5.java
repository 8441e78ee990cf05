package io.hdstore.adapters.collector.netflow;

import static io.hdstore.adapters.collector.netflow.Element.CLASS_OF_SERVICE;
import static io.hdstore.adapters.collector.netflow.Element.DESTINATION_AS;
import static io.hdstore.adapters.collector.netflow.Element.DESTINATION_IPV4;
import static io.hdstore.adapters.collector.netflow.Element.DESTINATION_IPV4_PREFIX_LENGTH;
import static io.hdstore.adapters.collector.netflow.Element.DESTINATION_PORT;
import static io.hdstore.adapters.collector.netflow.Element.EGRESS_INTERFACE;
import static io.hdstore.adapters.collector.netflow.Element.END_UPTIME;
import static io.hdstore.adapters.collector.netflow.Element.FOREIGN;
import static io.hdstore.adapters.collector.netflow.Element.INGRESS_INTERFACE;
import static io.hdstore.adapters.collector.netflow.Element.NEXT_HOP_IPV4;
import static io.hdstore.adapters.collector.netflow.Element.OCTET_DELTA_COUNT;
import static io.hdstore.adapters.collector.netflow.Element.PACKET_DELTA_COUNT;
import static io.hdstore.adapters.collector.netflow.Element.PROTOCOL;
import static io.hdstore.adapters.collector.netflow.Element.SOURCE_AS;
import static io.hdstore.adapters.collector.netflow.Element.SOURCE_IPV4;
import static io.hdstore.adapters.collector.netflow.Element.SOURCE_IPV4_PREFIX_LENGTH;
import static io.hdstore.adapters.collector.netflow.Element.SOURCE_PORT;
import static io.hdstore.adapters.collector.netflow.Element.START_UPTIME;
import static io.hdstore.adapters.collector.netflow.Element.TCP_CONTROL_BITS;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.FlowField;
import java.util.List;

/** NetFlow v5, whose records have one layout. */
final class Version5 {
  private static final int HEADER = 24;
  private static final int RECORD = 48;

  /** The two bits above these name the way of sampling. */
  private static final int RATE_BITS = 0x3fff;

  private static final Template TEMPLATE =
      Template.compile(
          new Definition(
              false,
              List.of(
                  new Definition.Entry(SOURCE_IPV4, 4),
                  new Definition.Entry(DESTINATION_IPV4, 4),
                  new Definition.Entry(NEXT_HOP_IPV4, 4),
                  new Definition.Entry(INGRESS_INTERFACE, 2),
                  new Definition.Entry(EGRESS_INTERFACE, 2),
                  new Definition.Entry(PACKET_DELTA_COUNT, 4),
                  new Definition.Entry(OCTET_DELTA_COUNT, 4),
                  new Definition.Entry(START_UPTIME, 4),
                  new Definition.Entry(END_UPTIME, 4),
                  new Definition.Entry(SOURCE_PORT, 2),
                  new Definition.Entry(DESTINATION_PORT, 2),
                  new Definition.Entry(FOREIGN, 1),
                  new Definition.Entry(TCP_CONTROL_BITS, 1),
                  new Definition.Entry(PROTOCOL, 1),
                  new Definition.Entry(CLASS_OF_SERVICE, 1),
                  new Definition.Entry(SOURCE_AS, 2),
                  new Definition.Entry(DESTINATION_AS, 2),
                  new Definition.Entry(SOURCE_IPV4_PREFIX_LENGTH, 1),
                  new Definition.Entry(DESTINATION_IPV4_PREFIX_LENGTH, 1),
                  new Definition.Entry(FOREIGN, 2))));

  private Version5() {}

  static void decode(Datagram datagram, Netflow netflow, FlowSink sink) {
    byte[] data = datagram.data();
    int count = Wire.u16(data, 2);
    Malformed.unless(datagram.length() >= HEADER + count * RECORD, "it is cut short");
    Header header =
        new Header(
            FlowField.Format.NETFLOW5,
            Wire.u32(data, 8) * 1000 + Wire.u32(data, 12) / 1_000_000,
            Wire.u32(data, 4),
            Wire.u16(data, 22) & RATE_BITS,
            datagram.receivedMs());
    int engine = Wire.u16(data, 20);
    Stream stream =
        netflow.streams().heard(new Stream.Key(datagram.port(), header.format(), engine));
    netflow.sender().clockShowed(header.exportMs());
    netflow.follow(stream, Wire.u32(data, 16), count, 0);
    netflow.records(
        TEMPLATE, 0, new Records(data, HEADER, RECORD, count, data), header, stream, sink);
  }
}
