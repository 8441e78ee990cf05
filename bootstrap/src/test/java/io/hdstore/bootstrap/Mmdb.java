package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a small file in the MaxMind DB format, version 2, of networks that do not overlap. */
final class Mmdb {
  private static final int STRING = 2;
  private static final int UINT16 = 5;
  private static final int UINT32 = 6;
  private static final int MAP = 7;
  private static final int UINT64 = 9;
  private static final int ARRAY = 11;

  /**
   * Each branch is 0 if empty, the number of a node, or the complement of an offset in the data.
   */
  private final List<int[]> nodes = new ArrayList<>();

  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final int ipVersion;

  Mmdb(int ipVersion) {
    this.ipVersion = ipVersion;
    nodes.add(new int[2]);
  }

  Mmdb add(String address, int length, Map<String, ?> record) {
    byte[] bytes = InetAddress.ofLiteral(address).getAddress();
    BigInteger bits = new BigInteger(1, bytes);
    int lastBit = 8 * bytes.length - length;
    int[] node = nodes.getFirst();
    for (int bit = ipVersion == 4 ? 31 : 127; bit > lastBit; bit--) {
      int branch = bits.testBit(bit) ? 1 : 0;
      if (node[branch] == 0) {
        node[branch] = nodes.size();
        nodes.add(new int[2]);
      }
      node = nodes.get(node[branch]);
    }
    node[bits.testBit(lastBit) ? 1 : 0] = ~data.size();
    encode(record, data);
    return this;
  }

  Path write(Path file) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int count = nodes.size();
    for (int[] node : nodes) {
      for (int branch : node) {
        out.writeBytes(
            ByteBuffer.allocate(4)
                .putInt(branch > 0 ? branch : branch == 0 ? count : count + 16 + ~branch)
                .array());
      }
    }
    out.writeBytes(new byte[16]);
    data.writeTo(out);
    out.writeBytes("«ÍïMaxMind.com".getBytes(StandardCharsets.ISO_8859_1));
    encode(
        Map.of(
            "node_count",
            count,
            "record_size",
            (short) 32,
            "ip_version",
            (short) ipVersion,
            "binary_format_major_version",
            (short) 2,
            "binary_format_minor_version",
            (short) 0,
            "build_epoch",
            1_700_000_000L,
            "database_type",
            "Test",
            "languages",
            List.of(),
            "description",
            Map.of()),
        out);
    return Files.write(file, out.toByteArray());
  }

  private static void encode(Object value, ByteArrayOutputStream out) {
    switch (value) {
      case String text -> scalar(STRING, text.getBytes(UTF_8), out);
      case Short number -> scalar(UINT16, ByteBuffer.allocate(2).putShort(number).array(), out);
      case Integer number -> scalar(UINT32, ByteBuffer.allocate(4).putInt(number).array(), out);
      case Long number -> scalar(UINT64, ByteBuffer.allocate(8).putLong(number).array(), out);
      case Map<?, ?> members -> {
        control(MAP, members.size(), out);
        members.forEach((key, member) -> List.of(key, member).forEach(each -> encode(each, out)));
      }
      default -> control(ARRAY, 0, out);
    }
  }

  private static void scalar(int type, byte[] bytes, ByteArrayOutputStream out) {
    control(type, bytes.length, out);
    out.writeBytes(bytes);
  }

  private static void control(int type, int size, ByteArrayOutputStream out) {
    out.write((type > MAP ? 0 : type << 5) | Math.min(size, 29));
    if (type > MAP) {
      out.write(type - MAP);
    }
    if (size >= 29) {
      out.write(size - 29);
    }
  }
}
