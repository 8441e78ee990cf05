package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.PacketHeader;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.Events;
import io.hdstore.domain.flow.FlowColumn;
import io.hdstore.domain.flow.FlowField;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways in which elements become columns. */
final class Steps {
  private Steps() {}

  /** Copies a number that always fits its column. */
  static void copy(Spot spot, Records records, FlowColumn column, int first) {
    int end = first + records.count();
    long[] values = column.claim(first, end);
    byte[] data = records.data();
    int width = spot.width();
    int stride = records.stride();
    for (int row = first, at = spot.at(records, 0); row < end; row++, at += stride) {
      values[row] = Wire.number(data, at, width);
    }
  }

  static Step number(Spot spot, FlowField field) {
    return spot.width() <= field.field().width()
        ? (records, flows, first) -> copy(spot, records, flows.column(field), first)
        : translated(spot, field, value -> value);
  }

  /** Sets the rows that are still null or zero, where the translation gives a value that fits. */
  static Step translated(Spot spot, FlowField field, LongUnaryOperator translation) {
    return (records, flows, first) -> {
      FlowColumn column = flows.column(field);
      for (int record = 0; record < records.count(); record++) {
        long value = translation.applyAsLong(spot.read(records, record));
        if (value != Events.NOTHING && field.holds(value) && column.isZero(first + record)) {
          column.set(first + record, value);
        }
      }
    };
  }

  /** Sets the rows that are still null, where the address is not all zeros. */
  static Step optionalAddress(Spot spot, FlowField field) {
    return (records, flows, first) -> {
      for (int record = 0; record < records.count(); record++) {
        if (!spot.isZero(records, record) && flows.column(field).isNull(first + record)) {
          setAddress(spot, records, record, flows.column(field), first);
        }
      }
    };
  }

  static Step address(Spot spot, FlowField field) {
    return spot.width() == 4
        ? number(spot, field)
        : (records, flows, first) -> {
          FlowColumn column = flows.column(field);
          for (int record = 0; record < records.count(); record++) {
            setAddress(spot, records, record, column, first);
          }
        };
  }

  /**
   * For a template with both families: the one that the record names, or else the one that is not
   * zero, or else that of the other end.
   */
  static Step eitherAddress(
      Spot ipv4, Spot ipv6, @Nullable Spot version, @Nullable Spot otherIpv6, FlowField field) {
    return (records, flows, first) -> {
      FlowColumn column = flows.column(field);
      for (int record = 0; record < records.count(); record++) {
        long named = version == null ? 0 : version.read(records, record);
        boolean hasIpv6 =
            !ipv6.isZero(records, record)
                || (otherIpv6 != null && !otherIpv6.isZero(records, record));
        boolean isIpv6 = named == 6 || (named != 4 && hasIpv6 && ipv4.isZero(records, record));
        setAddress(isIpv6 ? ipv6 : ipv4, records, record, column, first);
      }
    };
  }

  /** For a record that holds the start of a sampled Ethernet frame or IP packet. */
  static Step frame(Spot section) {
    return (records, flows, first) -> {
      for (int record = 0; record < records.count(); record++) {
        int at = section.at(records, record);
        boolean isVariable = section.width() == Definition.VARIABLE;
        int start = isVariable ? Wire.u16(records.data(), at) : at;
        int length = isVariable ? Wire.u16(records.data(), at + 2) : section.width();
        byte[] frame = isVariable ? records.source() : records.data();
        PacketHeader header = new PacketHeader(frame, start + length, flows, first + record);
        if (section.element() == Element.IP_HEADER_PACKET_SECTION) {
          header.ip(start);
        } else {
          header.ethernet(start);
        }
        flows.column(FlowField.RAW_PACKETS).set(first + record, 1);
      }
    };
  }

  private static void setAddress(
      Spot spot, Records records, int record, FlowColumn column, int first) {
    Wire.address(records.data(), spot.at(records, record), spot.width(), column, first + record);
  }
}
