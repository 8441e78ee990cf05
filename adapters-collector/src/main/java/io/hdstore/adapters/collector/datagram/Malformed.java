package io.hdstore.adapters.collector.datagram;

/** The rest of a datagram cannot be read. It has no stack trace, since a flood may cause it. */
public final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Malformed(String reason) {
    super(reason, null, false, false);
  }

  public static void unless(boolean wellFormed, String reason) {
    if (!wellFormed) {
      throw new Malformed(reason);
    }
  }
}
