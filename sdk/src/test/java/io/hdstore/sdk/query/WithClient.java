package io.hdstore.sdk.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.sdk.connection.Connection;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a client of two clusters. Closing it fails the test if Arrow memory is left. */
public abstract class WithClient {
  protected static TwoClusters clusters;
  protected static Connection connection;
  protected QueryClient client;

  @BeforeAll
  static void startClusters(@TempDir Path folder) {
    clusters = new TwoClusters(folder);
    connection = new Connection(clusters);
  }

  @AfterAll
  static void stopClusters() {
    connection.close();
  }

  @BeforeEach
  void openClient() {
    clusters.reset();
    client = new QueryClient(connection);
  }

  @AfterEach
  void closeClient() {
    assertThat(client.metrics()).contains("hd_sdk_queries_open 0\n", "hd_sdk_arrow_bytes 0\n");
    assertThat(clusters.dispatched)
        .noneMatch(query -> query.state() == QueryLifecycle.State.RUNNING);
    client.close();
  }

  protected static void assertFails(ErrorCode code, String words, Runnable action) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(HdException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  protected static Instant minute(int number) {
    return Oracle.START.plusSeconds(60L * number);
  }
}
