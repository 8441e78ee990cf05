package io.hdstore.bootstrap;

import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Map;

/** Builds a message of NetFlow v9 or IPFIX. */
final class FlowMessage {
  private final int version;
  private final ByteBuffer sets = ByteBuffer.allocate(65_000);
  private final Map<Integer, int[]> templates;
  private long seconds = Instant.now().getEpochSecond();
  private long uptime;
  private long sequence;
  private long domain;

  /**
   * @param templates by ID, as pairs of an element and its length. A negative element is the
   *     reverse of one
   */
  FlowMessage(int version, Map<Integer, int[]> templates) {
    this.version = version;
    this.templates = templates;
  }

  static FlowMessage of(int version, int... fields) {
    return new FlowMessage(version, Map.of(256, fields));
  }

  FlowMessage at(long exportSeconds, long uptimeMs) {
    seconds = exportSeconds;
    uptime = uptimeMs;
    return this;
  }

  FlowMessage sequence(long number) {
    sequence = number;
    return this;
  }

  FlowMessage domain(long id) {
    domain = id;
    return this;
  }

  FlowMessage template() {
    return template(256);
  }

  FlowMessage template(int id) {
    int start = begin(version == 9 ? 0 : 2);
    sets.putChar((char) id).putChar((char) (templates.get(id).length / 2));
    return fields(id).end(start);
  }

  /** Its first field is the scope. */
  FlowMessage optionsTemplate(int id) {
    int count = templates.get(id).length / 2;
    int start = begin(version == 9 ? 1 : 3);
    sets.putChar((char) id).putChar((char) (version == 9 ? 4 : count));
    sets.putChar((char) (version == 9 ? 4 * (count - 1) : 1));
    return fields(id).end(start);
  }

  FlowMessage record(Object... values) {
    return recordOf(256, values);
  }

  /** Each value is a number, an address as text, or the bytes of a field of variable length. */
  FlowMessage recordOf(int id, Object... values) {
    int start = begin(id);
    for (int i = 0; i < values.length; i++) {
      int width = templates.get(id)[2 * i + 1];
      switch (values[i]) {
        case String address -> sets.put(InetAddress.ofLiteral(address).getAddress());
        case byte[] bytes -> sets.put((byte) 255).putChar((char) bytes.length).put(bytes);
        default ->
            sets.put(
                ByteBuffer.allocate(16).putLong(8, ((Number) values[i]).longValue()).array(),
                16 - width,
                width);
      }
    }
    return end(start);
  }

  byte[] bytes() {
    ByteBuffer message = ByteBuffer.allocate((version == 9 ? 20 : 16) + sets.position());
    message.putChar((char) version).putChar((char) (version == 9 ? 1 : message.capacity()));
    if (version == 9) {
      message.putInt((int) uptime);
    }
    message.putInt((int) seconds).putInt((int) sequence).putInt((int) domain);
    return message.put(sets.array(), 0, sets.position()).array();
  }

  private FlowMessage fields(int id) {
    int[] fields = templates.get(id);
    for (int i = 0; i < fields.length; i += 2) {
      sets.putChar((char) (fields[i] < 0 ? 0x8000 - fields[i] : fields[i]))
          .putChar((char) fields[i + 1]);
      if (fields[i] < 0) {
        sets.putInt(29_305);
      }
    }
    return this;
  }

  private int begin(int setId) {
    return sets.putChar((char) setId).putChar('\0').position() - 4;
  }

  private FlowMessage end(int start) {
    sets.putChar(start + 2, (char) (sets.position() - start));
    return this;
  }
}
