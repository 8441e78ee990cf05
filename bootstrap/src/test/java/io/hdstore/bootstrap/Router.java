package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** An exporter with a loopback address of its own. */
final class Router implements AutoCloseable {
  private static final AtomicInteger MADE = new AtomicInteger();

  final String address;
  private final DatagramSocket socket;
  private Product product;

  Router(Product product) throws IOException {
    this(product, "127.1.%s.%s".formatted(MADE.incrementAndGet() / 256, MADE.get() % 256));
  }

  Router(Product product, String address) throws IOException {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "It needs all of 127.0.0.0/8");
    this.product = product;
    this.address = address;
    socket = new DatagramSocket(0, InetAddress.ofLiteral(address));
  }

  void pointAt(Product other) {
    product = other;
  }

  void send(FlowMessage... messages) throws IOException {
    for (FlowMessage message : messages) {
      send(message.bytes());
    }
  }

  void send(byte[] datagram) throws IOException {
    socket.send(new DatagramPacket(datagram, datagram.length, product.collector()));
  }

  /** Waits until its flows have these values, in any order. */
  void expectFlows(String columns, String... rows) {
    expect(columns, "ipflow", rows);
  }

  void expectStatus(String columns, String row) {
    expect(columns, "exporters", row);
  }

  @Override
  public void close() {
    socket.close();
  }

  private void expect(String columns, String table, String... rows) {
    String query = "SELECT %s FROM %s WHERE exporter = '%s'".formatted(columns, table, address);
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () -> assertThat(product.api().lines(query)).containsExactlyInAnyOrder(rows));
  }
}
