package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.interchange.access.ScramHasher;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A server over {@link FakeSql} on a free loopback port. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class ServerFixture {
  static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final FakeSql sql = new FakeSql();
  PostgresServer server =
      PostgresServer.start(PostgresSettings.of(LOOPBACK, gate(null), null), sql);

  @AfterEach
  void everyResultIsClosedWithTheServer() {
    server.close();
    assertThat(sql.openResults).hasValue(0);
    assertThat(server.sessions()).isZero();
  }

  /** A gate with no users, and with this password unless it is null. */
  static Gate gate(String password) {
    return new Gate(
        new MemoryUserStore(),
        Map::of,
        new ScramHasher(),
        password,
        Gate.Stakes.LOCAL,
        Gateways.NONE);
  }

  void restart(PostgresSettings settings) {
    server.close();
    server = PostgresServer.start(settings, sql);
  }

  Connection connect(String options) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + server.port() + "/hd?user=ann&" + options);
  }
}
