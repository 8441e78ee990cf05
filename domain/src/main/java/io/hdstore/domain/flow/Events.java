package io.hdstore.domain.flow;

/** Turns the codes of IPFIX elements into the codes of the flow schema's labels. */
public final class Events {
  /** What a code gives that says nothing. */
  public static final long NOTHING = -1;

  private Events() {}

  /** Element 233: a flow was created, deleted, denied, alerted on or updated. */
  public static long ofFirewallEvent(long event) {
    if (event == 3) {
      return FlowField.code(FlowField.Action.DENY);
    }
    return event == 1 || event == 2 || event == 5
        ? FlowField.code(FlowField.Action.ALLOW)
        : NOTHING;
  }

  /** Element 89, whose two upper bits say unknown, forwarded, dropped or consumed. */
  public static long ofForwardingStatus(long status) {
    return switch ((int) (status >> 6) & 3) {
      case 0 -> NOTHING;
      case 2 -> FlowField.code(FlowField.Action.DENY);
      default -> FlowField.code(FlowField.Action.ALLOW);
    };
  }

  /** Element 230, with the sessions, bindings and port blocks of RFC 8158. */
  public static long ofNatEvent(long event) {
    return switch (Math.clamp(event, 0, 255)) {
      case 0 -> NOTHING;
      case 1, 4, 6, 8, 10, 14, 16 -> FlowField.code(FlowField.NatEvent.CREATE);
      case 2, 5, 7, 9, 11, 15, 17 -> FlowField.code(FlowField.NatEvent.DELETE);
      default -> FlowField.code(FlowField.NatEvent.OTHER);
    };
  }

  /** Element 61. */
  public static long ofDirection(long direction) {
    return direction == 0 || direction == 1 ? direction : NOTHING;
  }
}
