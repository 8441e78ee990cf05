package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.ingest.Dataset;
import io.hdstore.sdk.ingest.IngestClient;
import io.hdstore.sdk.ingest.IngestWrite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An SDK program ingests into a real cluster, whose members get SIGKILL meanwhile. */
@Timeout(300)
class KilledIngestTest {
  private static final String SCHEMA =
      """
      {"id": "numbered", "time_index_field": "t", "fields": [
        {"name": "t", "type": "timestamp"},
        {"name": "w", "type": "uint32"},
        {"name": "n", "type": "uint32"}]}
      """;

  private final AtomicInteger acknowledged = new AtomicInteger();
  private final AtomicBoolean stop = new AtomicBoolean();

  @Test
  void nothingAcknowledgedIsLostAndNothingIsDoubled() throws Exception {
    SharedCluster cluster = SharedCluster.empty();
    Map<String, String> joining = cluster.joining("ingester", Role.CLIENT);
    int writes;
    try (Connection connection =
            Connection.direct(joining.get(ClusterSettings.DMS_ENDPOINT))
                .registrationToken(joining.get(ClusterSettings.TOKEN))
                .connect();
        IngestClient client = new IngestClient(connection)) {
      Dataset dataset = client.dataset(connection.createDataset(SCHEMA));
      var program =
          CompletableFuture.supplyAsync(() -> ingest(dataset), Thread::startVirtualThread);
      try {
        for (String victim : List.of("east-2", "west")) {
          awaitProgress(program);
          long retries = retries(client);
          cluster.member(victim).close();
          try {
            await().atMost(Duration.ofMinutes(1)).until(() -> retries(client) > retries);
          } finally {
            cluster.restart(victim);
          }
        }
        awaitProgress(program);
      } finally {
        stop.set(true);
      }
      writes = program.get();
    }

    assertThat(
            cluster.api().lines("SELECT w, count(*), sum(n) FROM numbered GROUP BY w ORDER BY w"))
        .isEqualTo(
            IntStream.range(0, writes)
                .mapToObj(w -> w + "," + size(w) + "," + size(w) * (size(w) - 1) / 2)
                .toList());
  }

  /** Some writes go to a node's log, some straight to segments, and some to every cluster. */
  private int ingest(Dataset dataset) {
    int w = 0;
    for (; !stop.get(); w++) {
      IngestWrite write = w % 5 == 4 ? dataset.beginBroadcast() : dataset.beginWrite();
      for (int n = 0; n < size(w); n++) {
        write.writer().setLong(0, w).setLong(1, w).setLong(2, n).endRecord();
      }
      var _ = write.endOfBatch().thenRun(acknowledged::incrementAndGet);
    }
    return w;
  }

  private static long size(int write) {
    return write % 3 == 0 ? 40_000 : 100;
  }

  private void awaitProgress(CompletableFuture<?> program) {
    int before = acknowledged.get();
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> program.isDone() || acknowledged.get() > before + 20);
  }

  private static long retries(IngestClient client) {
    return Long.parseLong(
        client.metrics().split("\nhd_sdk_write_retries_total ", 2)[1].split("\n", 2)[0]);
  }
}
