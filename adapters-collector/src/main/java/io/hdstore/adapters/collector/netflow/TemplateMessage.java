package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.FlowField;
import java.nio.ByteBuffer;

/** One message of NetFlow v9 or IPFIX: a header, and then sets of templates and of records. */
final class TemplateMessage {
  static final int FIRST_DATA_SET = 256;
  private static final int VERSION9_HEADER = 20;
  private static final int IPFIX_HEADER = 16;
  private static final int SET_HEADER = 4;

  private final byte[] data;
  private final Header header;
  private final long sequenceNumber;
  private final boolean ipfix;
  private final Netflow netflow;
  private final Stream stream;
  private final FlowSink sink;
  private int flows;
  private int options;
  private boolean allCounted = true;
  private boolean learned;

  /**
   * @param numbersAt where the sequence number lies, which the domain follows
   */
  private TemplateMessage(
      Datagram datagram, Header header, int numbersAt, Netflow netflow, FlowSink sink) {
    this.data = datagram.data();
    this.header = header;
    this.ipfix = header.format() == FlowField.Format.IPFIX;
    this.netflow = netflow;
    this.sink = sink;
    sequenceNumber = Wire.u32(data, numbersAt);
    long domain = Wire.u32(data, numbersAt + 4);
    stream = netflow.streams().heard(new Stream.Key(datagram.port(), header.format(), domain));
    netflow.sender().clockShowed(header.exportMs());
  }

  /** The header's count of records is ignored, since many exporters get it wrong. */
  static void decodeVersion9(Datagram datagram, Netflow netflow, FlowSink sink) {
    byte[] data = datagram.data();
    Malformed.unless(datagram.length() >= VERSION9_HEADER, "it is cut short");
    Header header =
        new Header(
            FlowField.Format.NETFLOW9,
            Wire.u32(data, 8) * 1000,
            Wire.u32(data, 4),
            0,
            datagram.receivedMs());
    var message = new TemplateMessage(datagram, header, 12, netflow, sink);
    netflow.follow(message.stream, message.sequenceNumber, 1, 0);
    message.readSets(VERSION9_HEADER, datagram.length());
  }

  static void decodeIpfix(Datagram datagram, Netflow netflow, FlowSink sink) {
    byte[] data = datagram.data();
    for (int at = 0, end; !Wire.isZero(data, at, datagram.length()); at = end) {
      end = at + Wire.u16(data, at + 2);
      Malformed.unless(
          Wire.u16(data, at) == 10 && end >= at + IPFIX_HEADER && end <= datagram.length(),
          "its length is not that of its header");
      Header header =
          new Header(
              FlowField.Format.IPFIX,
              Wire.u32(data, at + 4) * 1000,
              Header.NO_UPTIME,
              0,
              datagram.receivedMs());
      var message = new TemplateMessage(datagram, header, at + 8, netflow, sink);
      message.readSets(at + IPFIX_HEADER, end);
      netflow.follow(message.stream, message.sequenceNumber, message.flows, message.options);
      if (!message.allCounted) {
        message.stream.sequence().loseTrack();
      }
    }
  }

  private void readSets(int from, int to) {
    try {
      for (int at = from, end; to - at >= SET_HEADER && !Wire.isZero(data, at, to); at = end) {
        end = at + Wire.u16(data, at + 2);
        Malformed.unless(end >= at + SET_HEADER && end <= to, "a set does not fit in it");
        readSet(Wire.u16(data, at), at + SET_HEADER, end);
      }
    } finally {
      if (learned) {
        netflow.replay(stream.key(), sink);
      }
    }
  }

  private void readSet(int id, int from, int to) {
    int templates = ipfix ? 2 : 0;
    if (id >= FIRST_DATA_SET) {
      readRecords(id, from, to);
    } else if (id == templates || id == templates + 1) {
      Definition.readAll(
          ByteBuffer.wrap(data, from, to - from),
          ipfix,
          id != templates,
          (templateId, definition) -> {
            boolean isNews = stream.define(templateId, definition);
            netflow.streams().changedIf(isNews);
            learned |= isNews;
          });
    }
  }

  private void readRecords(int id, int from, int to) {
    if (!stream.hasTemplates()) {
      netflow.streams().inherit(stream, id, (int) sequenceNumber);
      learned |= stream.hasTemplates();
    }
    Template template = netflow.streams().template(stream, id);
    if (template == null) {
      byte[] copy = new byte[to - from + Wire.SLACK];
      System.arraycopy(data, from, copy, 0, to - from);
      netflow.held().add(new HeldSets.Held(stream.key(), id, header, copy));
      allCounted = false;
      return;
    }
    Records records = template.layout().records(data, from, to);
    netflow.records(template, id, records, header, stream, sink);
    if (template.definition().options()) {
      options += records.count();
    } else {
      flows += records.count();
    }
  }
}
