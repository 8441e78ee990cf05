package io.hdstore.sparkrun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.hdstore.spark.client.ArrowAnswer;
import io.hdstore.spark.client.HdstoreException;
import io.hdstore.spark.client.Service;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.spark.sql.util.ArrowUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An answer is whole, or it is an error. */
@ExtendWith(Shared.class)
class CutStreamTest {
  @Test
  void aStreamThatAGatewayEndsEarlyIsAnErrorWhereverItIsCut() throws Exception {
    byte[] stream = twoBatches();
    AtomicInteger length = new AtomicInteger(stream.length);
    var gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gateway.createContext(
        "/",
        exchange -> {
          exchange.getResponseHeaders().set("Connection", "close");
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(stream, 0, length.get());
          exchange.close();
        });
    gateway.start();
    try {
      var url = URI.create("http://127.0.0.1:" + gateway.getAddress().getPort() + "/");
      Service service = new Service(url, "", "");
      assertThat(rows(service, "", "")).isEqualTo(6);
      // Messages are aligned to eight bytes, so this meets every boundary between two.
      while (length.addAndGet(-8) >= 0) {
        assertThatThrownBy(() -> rows(service, "", "")).isInstanceOf(HdstoreException.class);
      }
    } finally {
      gateway.stop(0);
    }
  }

  @Test
  void aLateFailureACapAndALostSnapshotGiveTheServersReason() throws Exception {
    Service service =
        new Service(
            URI.create(Shared.server.url() + "/"),
            "Bearer " + Server.SECRET,
            Files.readString(Shared.server.certificate()));
    String snapshot = service.takeSnapshot(Duration.ofMinutes(1));
    String late = "SELECT 1 // (range - 3000000) FROM range(4000000)";
    assertThatThrownBy(() -> rows(service, late, snapshot))
        .hasMessageContainingAll("evaluation_failed", "Division by zero");

    String pairs = "SELECT a.id FROM kinds a, kinds b WHERE a.ts > 0";
    assertThatThrownBy(() -> rows(service, pairs, snapshot))
        .hasMessageContaining("HD_SQL_MAX_ROWS");

    service.releaseSnapshot(snapshot);
    assertThatThrownBy(() -> rows(service, "SELECT id FROM kinds", snapshot))
        .hasMessageContaining("snapshot_lost");
  }

  private static long rows(Service service, String sql, String snapshot) throws IOException {
    long rows = 0;
    try (ArrowAnswer answer = service.query(sql, snapshot)) {
      for (var batch = answer.next(); batch != null; batch = answer.next()) {
        rows += batch.getRowCount();
      }
    }
    return rows;
  }

  private static byte[] twoBatches() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var root = VectorSchemaRoot.of(new IntVector("n", ArrowUtils.rootAllocator()));
        var writer = new ArrowStreamWriter(root, null, bytes)) {
      root.setRowCount(3);
      writer.writeBatch();
      writer.writeBatch();
    }
    return bytes.toByteArray();
  }
}
