package io.hdstore.domain.flow;

import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of the flow schema, in its order. Add new ones at the end: a position is an ID. */
@SuppressWarnings("EnumOrdinal") // The order is the point of this enum.
public enum FlowField {
  TIMESTAMP(required(ValueType.TIMESTAMP, "When the flow began, in Unix seconds")),
  IP_SRC(optional(ValueType.IPV6, "The source address")),
  IP_DST(optional(ValueType.IPV6, "The destination address")),
  PORT_SRC(optional(ValueType.UINT16, "The source port")),
  PORT_DST(optional(ValueType.UINT16, "The destination port")),
  PROTO(optional(ValueType.UINT8, "The IP protocol").as(Protocols.LABELS)),
  TCP_FLAGS(optional(ValueType.UINT8, "The TCP flags of all its packets")),
  BYTES(required(ValueType.UINT64, "Bytes, multiplied by the sampling rate")),
  PACKETS(required(ValueType.UINT64, "Packets, multiplied by the sampling rate")),
  DURATION_MS(required(ValueType.UINT32, "How long it lasted, in milliseconds")),
  AS_SRC(optional(ValueType.UINT32, "The source's autonomous system")),
  AS_DST(optional(ValueType.UINT32, "The destination's autonomous system")),
  EXPORTER(optional(ValueType.IPV6, "The device that reported it")),
  IF_IN(optional(ValueType.UINT32, "The index of the interface that it came in by")),
  IF_OUT(optional(ValueType.UINT32, "The index of the interface that it left by")),
  RECEIVED(optional(ValueType.TIMESTAMP, "When a collector received it, in Unix seconds")),
  START_MS(
      required(ValueType.UINT16, "When the flow began, in Unix milliseconds")
          .as(new DeltaTime("timestamp", DeltaTime.Unit.MILLISECONDS, ValueType.UINT16))),
  RAW_BYTES(required(ValueType.UINT64, "Bytes, as exported")),
  RAW_PACKETS(required(ValueType.UINT64, "Packets, as exported")),
  SAMPLING_RATE(required(ValueType.UINT32, "One packet in this many was counted")),
  REVERSED(required(ValueType.BOOLEAN, "Whether it is the way back of a two-way record")),
  TOS(optional(ValueType.UINT8, "The type of service or traffic class")),
  ICMP_TYPE(optional(ValueType.UINT8, "The ICMP type")),
  ICMP_CODE(optional(ValueType.UINT8, "The ICMP code")),
  VLAN_IN(optional(ValueType.UINT16, "The VLAN that it came in on")),
  VLAN_OUT(optional(ValueType.UINT16, "The VLAN that it left on")),
  NEXT_HOP(optional(ValueType.IPV6, "The next router")),
  MASK_SRC(optional(ValueType.UINT8, "The prefix length of the route to the source")),
  MASK_DST(optional(ValueType.UINT8, "The prefix length of the route to the destination")),
  DIRECTION(labelled("directions", Direction.values(), "Where the exporter measured it")),
  ACTION(labelled("actions", Action.values(), "What a firewall or router did with it")),
  NAT_IP_SRC(optional(ValueType.IPV6, "The source address after translation")),
  NAT_IP_DST(optional(ValueType.IPV6, "The destination address after translation")),
  NAT_PORT_SRC(optional(ValueType.UINT16, "The source port after translation, or a block's first")),
  NAT_PORT_DST(optional(ValueType.UINT16, "The destination port after translation")),
  NAT_PORT_LAST(optional(ValueType.UINT16, "The last port of a block of translated ports")),
  NAT_EVENT(labelled("nat_events", NatEvent.values(), "What happened to the translation")),
  FORMAT(labelled("formats", Format.values(), "The protocol or file format that it arrived in"));

  /** The labels of {@link #DIRECTION}. In each of these, a label's code is its position. */
  public enum Direction {
    INGRESS,
    EGRESS
  }

  /** The labels of {@link #ACTION}. */
  public enum Action {
    ALLOW,
    DENY
  }

  /** The labels of {@link #NAT_EVENT}. */
  public enum NatEvent {
    CREATE,
    DELETE,
    OTHER
  }

  /** The labels of {@link #FORMAT}. */
  public enum Format {
    NETFLOW5,
    NETFLOW9,
    IPFIX,
    SFLOW,
    NFDUMP,
    AWS_VPC,
    ZEEK,
    SURICATA,
    GOFLOW2;

    public String label() {
      return labelOf(this);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // A field never changes.
  private final Field field;

  FlowField(Field unnamed) {
    field =
        new Field(
            ordinal(),
            name().toLowerCase(Locale.ROOT),
            unnamed.type(),
            unnamed.nullable(),
            unnamed.purpose(),
            null,
            unnamed.mapping());
  }

  /** Its place among the fields. */
  public int position() {
    return ordinal();
  }

  /** Whether an unsigned number fits the field's width. */
  public boolean holds(long number) {
    int width = field.type().width();
    return width >= Long.BYTES || number >>> (Byte.SIZE * width) == 0;
  }

  /** The code of one of the labels above. */
  public static int code(Enum<?> label) {
    return label.ordinal();
  }

  public Field field() {
    return field;
  }

  /** The flow schema, for a dataset with this ID. */
  public static Schema schema(String dataset) {
    List<Field> fields = Arrays.stream(values()).map(FlowField::field).toList();
    return Schema.byTime(dataset, fields, TIMESTAMP.field);
  }

  /** The field whose value this one has on a record's way back, or null if it takes none. */
  @Nullable FlowField onTheWayBack() {
    return switch (this) {
      case IP_SRC -> IP_DST;
      case IP_DST -> IP_SRC;
      case PORT_SRC -> PORT_DST;
      case PORT_DST -> PORT_SRC;
      case AS_SRC -> AS_DST;
      case AS_DST -> AS_SRC;
      case IF_IN -> IF_OUT;
      case IF_OUT -> IF_IN;
      case VLAN_IN -> VLAN_OUT;
      case VLAN_OUT -> VLAN_IN;
      case MASK_SRC -> MASK_DST;
      case MASK_DST -> MASK_SRC;
      case NAT_IP_SRC -> NAT_IP_DST;
      case NAT_IP_DST -> NAT_IP_SRC;
      case NAT_PORT_SRC -> NAT_PORT_DST;
      case NAT_PORT_DST -> NAT_PORT_SRC;
      case TIMESTAMP,
          PROTO,
          DURATION_MS,
          EXPORTER,
          RECEIVED,
          START_MS,
          SAMPLING_RATE,
          ACTION,
          FORMAT ->
          this;
      case TCP_FLAGS,
          BYTES,
          PACKETS,
          RAW_BYTES,
          RAW_PACKETS,
          REVERSED,
          TOS,
          ICMP_TYPE,
          ICMP_CODE,
          NEXT_HOP,
          DIRECTION,
          NAT_PORT_LAST,
          NAT_EVENT ->
          null;
    };
  }

  private static Field required(ValueType type, String purpose) {
    return new Field(0, "", type, false, purpose, null);
  }

  private static Field optional(ValueType type, String purpose) {
    return new Field(0, "", type, true, purpose, null);
  }

  private static Field labelled(String name, Enum<?>[] labels, String purpose) {
    Map<Long, String> codes = new HashMap<>();
    for (int code = 0; code < labels.length; code++) {
      codes.put((long) code, labelOf(labels[code]));
    }
    return optional(ValueType.UINT8, purpose)
        .as(new Enumeration(name, ValueType.UINT8, codes, null));
  }

  private static String labelOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
