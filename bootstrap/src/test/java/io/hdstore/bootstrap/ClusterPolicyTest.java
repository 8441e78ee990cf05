package io.hdstore.bootstrap;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Users and policies are set at the DMS, and hold through a door in another process. */
class ClusterPolicyTest extends PolicyCases {
  private SharedCluster cluster;

  @BeforeEach
  void start() throws Exception {
    cluster = SharedCluster.empty();
    fill();
  }

  @AfterEach
  void stop() {
    forget();
  }

  @Override
  Web api() {
    return cluster.api();
  }

  @Override
  Web health() {
    return cluster.health("door");
  }

  @Override
  Path folder() {
    return cluster.folder("front");
  }
}
