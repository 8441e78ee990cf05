package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class ClusterSnapshotsTest extends SnapshotCases {
  private static SharedCluster cluster;

  @BeforeAll
  static void start() throws Exception {
    cluster = SharedCluster.empty();
  }

  @Override
  Web api() {
    return cluster.api();
  }

  @Test
  void everyNodeHoldsItUntilItIsReleased() throws Exception {
    String snapshot = take("");
    for (String node : SharedCluster.NODES) {
      assertThat(cluster.health(node).metric("hdstore_snapshots_held")).isEqualTo(1);
    }
    release(snapshot);
    for (String node : SharedCluster.NODES) {
      assertThat(cluster.health(node).metric("hdstore_snapshots_held")).isZero();
    }
  }

  @Test
  void aNodeThatHasRestartedFailsTheQueryByName() throws Exception {
    create("lost");
    add("lost", 6);
    String snapshot = take("");
    cluster.member("east-2").close();
    cluster.restart("east-2");
    assertThat(Web.assertError(query(snapshot, "SELECT count(*) FROM lost"), 410, "snapshot_lost"))
        .contains("east-2");
    release(snapshot);
  }
}
