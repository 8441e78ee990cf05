package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real exporter, which meters a capture that the test makes. */
class SoftflowdTest {
  private static final Path SOFTFLOWD = Path.of("/usr/sbin/softflowd");
  private static final int HOSTS = 100;
  private static final int PAYLOAD = 32;

  @TempDir Path scratch;

  @Test
  void everyVersionGivesThePacketsOfTheCapture() throws Exception {
    Clients.need(Files.exists(SOFTFLOWD), "softflowd");
    long start = Instant.now().getEpochSecond() - 60;
    Files.write(scratch.resolve("in.pcap"), capture(start));
    try (Product product = new Product(scratch.resolve("data"), "HD_COLLECT_ADDRESSES", ":0")) {
      for (String version : List.of("5", "9", "10")) {
        Process exporter =
            new ProcessBuilder(
                    SOFTFLOWD.toString(),
                    "-d",
                    "-6",
                    "-r",
                    "in.pcap",
                    "-c",
                    "none",
                    "-p",
                    "pid",
                    "-v",
                    version,
                    "-n",
                    "127.0.0.1:" + product.collector().getPort())
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("log").toFile())
                .start();
        try {
          assertThat(exporter.waitFor(30, TimeUnit.SECONDS)).isTrue();
        } finally {
          exporter.destroyForcibly();
        }
      }
      String query =
          """
          SELECT format, in_network(ip_src, '10.0.0.0/8'), count(*), sum(packets), sum(bytes), max(duration_ms)
          FROM ipflow WHERE proto = 'udp' AND port_dst = 53 AND abs(timestamp - %s) <= 1 GROUP BY ALL
          """
              .formatted(start);
      await()
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(
              () ->
                  assertThat(product.api().lines(query))
                      .containsExactlyInAnyOrder(
                          "netflow5,true,50,150,9000,2000",
                          "netflow9,true,50,150,9000,2000",
                          "netflow9,false,50,150,12000,2000",
                          "ipfix,true,50,150,9000,2000",
                          "ipfix,false,50,150,12000,2000"));
      assertThat(product.api().lines("SELECT flows, sequence_gaps, bad_datagrams FROM exporters"))
          .containsExactly("250,0,0");
    }
  }

  /** Each host sends three UDP packets, a second apart. Every other host uses IPv6. */
  private static byte[] capture(long start) {
    ByteBuffer out = ByteBuffer.allocate(1 << 16);
    out.putInt(0xa1b2c3d4).putInt(0x0002_0004).putLong(0).putInt(65_535).putInt(1);
    for (int packet = 0; packet < 3 * HOSTS; packet++) {
      int host = packet % HOSTS;
      int udp = 8 + PAYLOAD;
      int frame = 14 + (host % 2 == 0 ? 20 : 40) + udp;
      out.putInt((int) start + packet / HOSTS).putInt(host).putInt(frame).putInt(frame);
      out.put(new byte[12]);
      if (host % 2 == 0) {
        out.putChar((char) 0x0800).putInt(0x4500_0000 + 20 + udp).putInt(0).putInt(0x4011_0000);
        out.putInt(0x0a00_0001 + host).putInt(0xc000_0201);
      } else {
        out.putChar((char) 0x86dd).putInt(0x6000_0000).putInt((udp << 16) | 0x1140);
        out.putLong(0x2001_0db8L << 32).putLong(host).putLong(0x2001_0db9L << 32).putLong(1);
      }
      out.putChar((char) 40_000).putChar((char) 53).putInt(udp << 16).put(new byte[PAYLOAD]);
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
