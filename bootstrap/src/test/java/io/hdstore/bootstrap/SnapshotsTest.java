package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.node.HeldSnapshots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsTest extends SnapshotCases {
  private static final String[] ANN = {"X-Forwarded-User", "ann"};
  private static final String[] BOB = {"X-Forwarded-User", "bob"};
  private static final String COUNT = "SELECT count(*) FROM events";

  private static Product product;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder, "HD_GATEWAY_NETWORKS", "127.0.0.1");
    product.create("events");
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Override
  Web api() {
    return product.api();
  }

  @Test
  void anotherUserCanNeitherReadNorReleaseIt() throws Exception {
    String snapshot = take("", ANN);
    Web.assertError(query(snapshot, COUNT, BOB), 410, "snapshot_lost");
    release(snapshot, BOB);
    assertThat(query(snapshot, COUNT, ANN).statusCode()).isEqualTo(200);
    release(snapshot, ANN);
  }

  @Test
  void oneThatIsNotUsedExpires() throws Exception {
    String snapshot = take("{\"expiry_seconds\": 1}");
    await().until(() -> product.health().metric("hdstore_snapshots_held") == 0);
    Web.assertError(query(snapshot, COUNT), 410, "snapshot_lost");
  }

  @Test
  void aUserAtTheLimitDoesNotStopAnother() throws Exception {
    List<String> held = new ArrayList<>();
    while (held.size() < HeldSnapshots.MAX_FOR_A_USER) {
      held.add(take("", ANN));
    }
    Web.assertError(api().post("/v1/snapshots", "", ANN), 413, "limit_exceeded");
    release(take("", BOB), BOB);
    for (String snapshot : held) {
      release(snapshot, ANN);
    }
    release(take("", ANN), ANN);
  }

  @Test
  void badRequestsAreRefused() throws Exception {
    for (String body :
        List.of("[]", "{\"expiry\": 5}", "{\"expiry_seconds\": 0}", "{\"expiry_seconds\": 3601}")) {
      Web.assertError(api().post("/v1/snapshots", body), 400, "invalid_request");
    }
    Web.assertError(query("", COUNT), 400, "invalid_request");
    Web.assertError(query("it's", COUNT), 400, "invalid_request");
    Web.assertError(renew("7"), 400, "invalid_request");
  }
}
