package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.fuzz.Pieces;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Valid flows in each protocol. It lies in this package for the tests' builders. */
public final class FlowSeeds {
  public static final long NOW = 1_800_000_000;
  private static final int VARIABLE = 65_535;

  /**
   * Templates, as pairs of an element and its length: addresses, each way to tell a time, and the
   * rest.
   */
  private static final int[][] TEMPLATES = {
    {1, 4, 2, 4, 8, 4, 12, 4, 15, 4, 7, 2, 11, 2, 4, 1, 6, 1, 22, 4, 21, 4, 10, 2, 48, 1},
    {1, 8, 27, 16, 28, 16, 62, 16, 29, 1, 60, 1, 4, 1, 139, 2, 152, 8, 153, 8, 302, 4},
    {85, 8, 86, 8, 150, 4, 161, 4, 32, 2, 89, 1, 61, 1, 34, 4, 233, 1, 225, 4, 227, 2},
    {23, 4, 154, 8, 157, 8, 176, 1, 177, 1, 180, 2, 58, 2, 16, 4, 231, 4, 232, 4},
    {1, 4, 158, 4, 159, 4, 160, 8, 162, 4, 323, 8, 305, 4, 306, 4}
  };

  private FlowSeeds() {}

  public static List<byte[]> netflow() {
    byte[] record = HexFormat.of().parseHex("0a0000010a000002" + "01".repeat(40));
    byte[] version5 = words(5 << 16 | 2, 90_000, (int) NOW, 0, 7, 100, record, record);
    return Stream.concat(Stream.of(Pieces.join(version5, version5)), templated(9).stream())
        .toList();
  }

  /** NetFlow v9 or IPFIX, with options, and with records both before and after their template. */
  public static List<byte[]> templated(int version) {
    List<byte[]> seeds = new ArrayList<>();
    int[] options = {version == 9 ? 2 : 10, 4, 48, 1, 50, 4, 160, 8};
    for (int[] fields : TEMPLATES) {
      Supplier<FlowMessage> message =
          () -> new FlowMessage(version, Map.of(256, fields, 257, options)).at(NOW, 90_000);
      Object[] values =
          IntStream.range(0, fields.length / 2).mapToObj(i -> value(fields[2 * i])).toArray();
      seeds.add(
          Pieces.join(
              message.get().record(values).bytes(),
              message.get().sequence(1).template().optionsTemplate(257).bytes(),
              message.get().sequence(2).recordOf(257, 6, 6, 100, 1000 * (NOW - 90)).bytes(),
              message.get().sequence(9).record(values).bytes(),
              message.get().sequence(10).record(values).bytes()));
    }
    if (version == 10) {
      FlowMessage twoWay =
          FlowMessage.of(10, 1, 8, -1, 8, -2, 4, -6, 2, 82, VARIABLE, 315, VARIABLE);
      twoWay.at(NOW, 0).template().record(100, 200, 2, 18, "eth0".getBytes(UTF_8), frame());
      seeds.add(Pieces.join(twoWay.bytes()));
    }
    return seeds;
  }

  /** One datagram for each kind of flow record, in a compact and an expanded sample. */
  public static List<byte[]> sflow() {
    byte[] ipv6 = words(0x2001_0db8, 0, 0, 1);
    byte[] packet6 =
        words(6 << 28, 28 << 16 | 44 << 8 | 64, ipv6, ipv6, 17 << 24, 1, 53 << 16 | 53, 0);
    return Stream.of(
            tagged(1, 1, 1500, 4, frame().length, frame(), new byte[2]),
            tagged(1, 12, 1500, 4, packet6.length, packet6),
            tagged(1, 13, 1500, 4, 4 + packet6.length, 0x100, packet6),
            tagged(2, 1500, new byte[16], 0x800),
            tagged(3, 1500, 6, 0x0a00_0001, 0x0a00_0002, 443, 50_000, 18, 0),
            tagged(4, 1500, 17, ipv6, ipv6, 53, 53, 0, 0),
            tagged(1001, 10, 0, 20, 0),
            tagged(1002, 2, ipv6, 48, 64),
            tagged(1003, 1, 0x0a00_0001, 64_500, 64_501, 64_502, 1, 2, 2, 64_503, 64_504, 0, 100),
            tagged(1007, 1, 0x0a00_0001, 2, ipv6),
            tagged(1020, 1024, 80))
        .map(
            record ->
                Pieces.join(
                    words(
                        5,
                        1,
                        0x0a00_0009,
                        0,
                        1,
                        90_000,
                        1,
                        tagged(1, 1, 3, 512, 0, 0, 3, 4, 1, record)),
                    words(
                        5,
                        2,
                        ipv6,
                        0,
                        5,
                        90_000,
                        1,
                        tagged(3, 1, 0, 3, 512, 0, 0, 0, 3, 1, 0, 1, record))))
        .toList();
  }

  public static List<byte[]> goflow2() throws IOException {
    String flow =
        """
        {"type": "IPFIX", "time_received_ns": 1800000000000000000, "sampling_rate": 100,
         "time_flow_start_ns": 1799999990000000000, "time_flow_end_ns": 1799999999000000000,
         "sampler_address": "10.0.0.9", "src_addr": "10.0.0.1", "dst_addr": "2001:db8::1",
         "bytes": 1500, "packets": 3, "proto": "TCP", "src_port": 443, "dst_port": 50000,
         "tcp_flags": 18, "src_net": "10.0.0.0/8", "src_as": 64500, "in_if": 3, "vlan_id": 7}
        """;
    byte[] framed = Goflow2Protobuf.of(flow, true);
    byte[] older = Goflow2Protobuf.of(flow.replace("_ns", "").replace("000000000,", ","), false);
    return List.of(Pieces.join(words(framed, framed)), Pieces.join(older, framed));
  }

  private static long value(int element) {
    return switch (element) {
      case 21, 22 -> 80_000;
      case 150 -> NOW;
      case 152, 153, 160, 323 -> 1000 * NOW;
      case 154, 157 -> (NOW + 2_208_988_800L) << 32;
      default -> 6;
    };
  }

  /** Ethernet, a VLAN tag, IPv4 and TCP. */
  private static byte[] frame() {
    byte[] packet =
        words(
            0x4500_0028,
            0,
            0x4006_0000,
            0x0a00_0001,
            0x0a00_0002,
            443 << 16 | 80,
            0,
            0,
            0x5012_0000,
            0);
    return words(new byte[12], 0x8100_0007, new byte[] {8, 0}, packet);
  }

  private static byte[] tagged(int type, Object... fields) {
    byte[] body = words(fields);
    return words(type, body.length, body);
  }

  /** Numbers as four big-endian bytes, and bytes as they are. */
  private static byte[] words(Object... fields) {
    var out = new ByteArrayOutputStream();
    for (Object field : fields) {
      out.writeBytes(
          field instanceof Integer word
              ? ByteBuffer.allocate(4).putInt(word).array()
              : (byte[]) field);
    }
    return out.toByteArray();
  }
}
