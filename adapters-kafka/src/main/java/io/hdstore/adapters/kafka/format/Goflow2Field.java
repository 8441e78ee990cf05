package io.hdstore.adapters.kafka.format;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The fields of goflow2's {@code FlowMessage} that the flow schema keeps, with their numbers in the
 * {@code flow.proto} of its first and second release.
 */
enum Goflow2Field {
  TIME_RECEIVED(2, Form.TIME),
  SAMPLING_RATE(3, Form.NUMBER),
  TIME_FLOW_END(5, Form.TIME),
  SRC_ADDR(6, Form.ADDRESS),
  DST_ADDR(7, Form.ADDRESS),
  BYTES(9, Form.NUMBER),
  PACKETS(10, Form.NUMBER),
  SAMPLER_ADDRESS(11, Form.ADDRESS),
  NEXT_HOP(12, Form.ADDRESS),
  SRC_AS(14, Form.NUMBER),
  DST_AS(15, Form.NUMBER),
  SRC_NET(16, Form.NUMBER),
  DST_NET(17, Form.NUMBER),
  IN_IF(18, Form.NUMBER),
  OUT_IF(19, Form.NUMBER),
  PROTO(20, Form.NUMBER),
  SRC_PORT(21, Form.NUMBER),
  DST_PORT(22, Form.NUMBER),
  IP_TOS(23, Form.NUMBER),
  FORWARDING_STATUS(24, Form.NUMBER),
  TCP_FLAGS(26, Form.NUMBER),
  VLAN_ID(29, Form.NUMBER),
  ICMP_TYPE(31, Form.NUMBER),
  ICMP_CODE(32, Form.NUMBER),
  SRC_VLAN(33, Form.NUMBER),
  DST_VLAN(34, Form.NUMBER),
  /** The second release has the IP flags here, which are too small to pass for a time. */
  TIME_FLOW_START(38, Form.TIME),
  TIME_FLOW_START_MS(63, Form.TIME),
  TIME_FLOW_END_MS(64, Form.TIME),
  BGP_NEXT_HOP(100, Form.ADDRESS),
  TIME_RECEIVED_NS(110, Form.TIME),
  TIME_FLOW_START_NS(111, Form.TIME),
  TIME_FLOW_END_NS(112, Form.TIME);

  static final int NUMBERS = 113;
  private static final @Nullable Goflow2Field[] BY_NUMBER = new Goflow2Field[NUMBERS];

  static {
    for (Goflow2Field field : values()) {
      BY_NUMBER[field.number] = field;
    }
  }

  final int number;
  final Form form;

  enum Form {
    NUMBER,
    TIME,
    ADDRESS
  }

  Goflow2Field(int number, Form form) {
    this.number = number;
    this.form = form;
  }

  static @Nullable Goflow2Field numbered(int number) {
    return number < NUMBERS ? BY_NUMBER[number] : null;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
