package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.PGConnection;

class StartupTest extends ServerFixture {
  private static final Duration LONG = Duration.ofMinutes(5);

  @Test
  void encryptionIsDeclinedAndANewerProtocolIsNegotiatedDown() throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.startup(Startup.GSS_REQUEST).send().readByte()).isEqualTo('N');
      assertThat(client.startup(Startup.TLS_REQUEST).send().readByte()).isEqualTo('N');
      client.startup(Startup.PROTOCOL + 2, "user", "ann", "_pq_.future", "on", "");
      assertThat(client.exchange()).matches("vRS+KSZ");
      assertThat(client.body('v').array())
          .isEqualTo(RawClient.encode(Startup.PROTOCOL, 1, "_pq_.future"));
    }
  }

  static Stream<Object[]> badOpenings() {
    int v3 = Startup.PROTOCOL;
    return Stream.of(
        new Object[] {"3D000", RawClient.encode(v3, "user", "ann", "database", "other", "")},
        new Object[] {"28000", RawClient.encode(v3, "database", "hd", "")},
        new Object[] {"0A000", RawClient.encode(2 << 16, "user", "ann", "")},
        new Object[] {"08P01", RawClient.encode(v3, "user", "ann")},
        new Object[] {"08P01", RawClient.encode(v3, "user", "ann", "a = 1; SET b", "2", "")},
        new Object[] {"08P01", RawClient.encode(v3, "user", "ann", "options", "-x", "")},
        new Object[] {"08P01", RawClient.encode()});
  }

  @ParameterizedTest
  @MethodSource("badOpenings")
  void aBadOpeningIsRefusedWithItsCode(String sqlState, byte[] opening) throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.startup(opening).exchange()).endsWith("E[" + sqlState + "].");
    }
  }

  @Test
  void anotherProtocolIsToldWhatThePortSpeaks() throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.raw("GET / HTTP/1.1\r\n\r\n").exchange()).isEqualTo("E[08P01].");
      assertThat(client.text('E')).contains("PostgreSQL's protocol");
    }
  }

  @Test
  void theClientsSettingsReachTheSessionAsTextAndOutliveAReset() throws IOException {
    try (RawClient client = new RawClient(server.port())) {
      String options = "-c search_path=a\\ b --statement-timeout=5s";
      client.startup(
          Startup.PROTOCOL,
          "user",
          "ann",
          "TimeZone",
          "Asia/Tokyo",
          "application_name",
          "it's",
          "options",
          options,
          "");
      client.exchange();
      assertThat(sql.statements)
          .containsExactly(
              "SET search_path = 'a b'",
              "SET statement_timeout = '5s'",
              "SET timezone = 'Asia/Tokyo'",
              "SET application_name = 'it''s'");
      assertThat(client.text('S')).isEqualTo("TimeZone|Asia/Tokyo|");

      assertThat(client.query("SET timezone = '+02:00'")).isEqualTo("CSZ");
      assertThat(client.text('S')).isEqualTo("TimeZone|<+02:00>-02:00|");
      client.query("RESET ALL");
      assertThat(client.text('S')).isEqualTo("TimeZone|Asia/Tokyo|");
    }
  }

  @Test
  void onlyTheRightPasswordOpensASession() throws SQLException {
    restart(PostgresSettings.of(LOOPBACK, gate("sésame"), null));
    assertThatThrownBy(() -> connect("password=sesame"))
        .isInstanceOfSatisfying(
            SQLException.class, refusal -> assertThat(refusal.getSQLState()).isEqualTo("28P01"));
    assertThat(sql.statements).isEmpty();
    try (Connection connection = connect("password=s%C3%A9same")) {
      assertThat(connection.isValid(0)).isTrue();
      assertThat(connection.getMetaData().getDatabaseMajorVersion()).isEqualTo(16);
      assertThat(connection.unwrap(PGConnection.class).getParameterStatus("session_authorization"))
          .isEqualTo("ann");
    }
  }

  @Test
  void aQueryInPlaceOfThePasswordIsNotRun() throws IOException {
    restart(PostgresSettings.of(LOOPBACK, gate("secret"), null));
    try (RawClient client = new RawClient(server.port())) {
      client.startup(Startup.PROTOCOL, "user", "ann", "");
      assertThat(client.query("count 1")).isEqualTo("RE[08P01].");
      assertThat(sql.statements).isEmpty();
    }
  }

  @Test
  void aPortInUseIsNamed() {
    InetSocketAddress taken = new InetSocketAddress(LOOPBACK.getAddress(), server.port());
    assertThatThrownBy(
            () -> PostgresServer.start(PostgresSettings.of(taken, gate(null), null), sql))
        .isInstanceOf(HdException.class)
        .hasMessageContaining(":" + server.port());
  }

  @Test
  void aSilentClientIsDropped() throws IOException {
    restart(new PostgresSettings(LOOPBACK, gate(null), null, 1, 1000, Duration.ofMillis(50), LONG));
    try (RawClient client = new RawClient(server.port())) {
      assertThat(client.exchange()).isEqualTo(".");
    }
  }

  @Test
  void aFullServerRefusesSessionsAndStillTakesCancelRequests() throws Exception {
    restart(new PostgresSettings(LOOPBACK, gate(null), null, 1, 1000, LONG, LONG));
    try (RawClient only = RawClient.loggedIn(server.port());
        RawClient second = new RawClient(server.port());
        RawClient canceller = new RawClient(server.port())) {
      assertThat(second.startup(Startup.PROTOCOL, "user", "bob", "").exchange())
          .isEqualTo("RE[53300].");
      only.message('Q', "hang").send();
      sql.queries.take();
      canceller.startup(Startup.CANCEL_REQUEST, only.body('K').array()).send();
      assertThat(only.exchange()).isEqualTo("TE[57014]Z");
    }
  }
}
