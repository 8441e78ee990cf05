package io.hdstore.adapters.collector.sflow;

import io.hdstore.adapters.collector.datagram.PacketHeader;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;

/** Fills a row from a flow sample, which stands for one packet. */
record FlowSample(Xdr in, FlowBuffer flows, int row) {
  private static final int SAMPLED_HEADER = 1;
  private static final int SAMPLED_ETHERNET = 2;
  private static final int SAMPLED_IPV4 = 3;
  private static final int SAMPLED_IPV6 = 4;
  private static final int EXTENDED_SWITCH = 1001;
  private static final int EXTENDED_ROUTER = 1002;
  private static final int EXTENDED_GATEWAY = 1003;
  private static final int EXTENDED_NAT = 1007;
  private static final int EXTENDED_NAT_PORT = 1020;

  /** The index that stands for the device itself, and the bits of any index in a compact sample. */
  private static final long INTERNAL = 0x3fff_ffff;

  private static final int DISCARDED = 1;

  void read(boolean expanded) {
    in.skip(expanded ? 12 : 8);
    set(FlowField.SAMPLING_RATE, in.word());
    set(FlowField.RAW_PACKETS, 1);
    in.skip(8);
    readInterface(FlowField.IF_IN, expanded);
    readInterface(FlowField.IF_OUT, expanded);
    for (long records = in.word(); records > 0; records--) {
      int type = (int) in.word();
      int outer = in.enter();
      readRecord(type);
      in.leave(outer);
    }
  }

  private void readInterface(FlowField field, boolean expanded) {
    long word = in.word();
    long format = expanded ? word : word >> 30;
    long index = expanded ? in.word() : word & INTERNAL;
    if (format == 0 && index != INTERNAL) {
      set(field, index);
    } else if (format == DISCARDED) {
      set(FlowField.ACTION, FlowField.code(FlowField.Action.DENY));
    }
  }

  private void readRecord(int type) {
    switch (type) {
      case SAMPLED_HEADER -> readHeader();
      case SAMPLED_ETHERNET -> setLengthIfAbsent();
      case SAMPLED_IPV4 -> readIp(4);
      case SAMPLED_IPV6 -> readIp(16);
      case EXTENDED_SWITCH -> {
        setIfKnown(FlowField.VLAN_IN, in.word());
        in.skip(4);
        setIfKnown(FlowField.VLAN_OUT, in.word());
      }
      case EXTENDED_ROUTER -> {
        readAddress(FlowField.NEXT_HOP);
        set(FlowField.MASK_SRC, in.word());
        set(FlowField.MASK_DST, in.word());
      }
      case EXTENDED_GATEWAY -> readGateway();
      case EXTENDED_NAT -> {
        readAddress(FlowField.NAT_IP_SRC);
        readAddress(FlowField.NAT_IP_DST);
      }
      case EXTENDED_NAT_PORT -> {
        setIfKnown(FlowField.NAT_PORT_SRC, in.word());
        setIfKnown(FlowField.NAT_PORT_DST, in.word());
      }
      default -> {}
    }
  }

  private void readHeader() {
    int protocol = (int) in.word();
    set(FlowField.RAW_BYTES, in.word());
    in.skip(4);
    long length = in.word();
    int start = in.skip(length);
    PacketHeader header = new PacketHeader(in.data, start + (int) length, flows, row);
    switch (protocol) {
      case 1 -> header.ethernet(start);
      case 11, 12 -> header.ip(start);
      case 13 -> header.mpls(start);
      default -> {}
    }
  }

  private void readIp(int width) {
    setLengthIfAbsent();
    set(FlowField.PROTO, in.word());
    Wire.address(in.data, in.skip(width), width, flows.column(FlowField.IP_SRC), row);
    Wire.address(in.data, in.skip(width), width, flows.column(FlowField.IP_DST), row);
    set(FlowField.PORT_SRC, in.word());
    set(FlowField.PORT_DST, in.word());
    set(FlowField.TCP_FLAGS, in.word() & 0xff);
    set(FlowField.TOS, in.word());
  }

  /** The destination's AS ends the path, and is the router's own if the path is empty. */
  private void readGateway() {
    readAddress(FlowField.NEXT_HOP);
    long destination = in.word();
    set(FlowField.AS_SRC, in.word());
    in.skip(4);
    for (long segments = in.word(); segments > 0; segments--) {
      in.skip(4);
      for (long systems = in.word(); systems > 0; systems--) {
        destination = in.word();
      }
    }
    set(FlowField.AS_DST, destination);
  }

  private void readAddress(FlowField field) {
    int width = in.addressWidth();
    int at = in.skip(width);
    if (!Wire.isZero(in.data, at, at + width) && flows.column(field).isNull(row)) {
      Wire.address(in.data, at, width, flows.column(field), row);
    }
  }

  private void setLengthIfAbsent() {
    long length = in.word();
    if (flows.column(FlowField.RAW_BYTES).isNull(row)) {
      set(FlowField.RAW_BYTES, length);
    }
  }

  private void setIfKnown(FlowField field, long value) {
    if (value != 0) {
      set(field, value);
    }
  }

  /** Agents write all ones for what they do not know, and that fits no narrow field. */
  private void set(FlowField field, long value) {
    if (field.holds(value)) {
      flows.column(field).set(row, value);
    }
  }
}
