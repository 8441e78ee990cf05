package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.Any;
import io.hdstore.adapters.flight.FlightSettings;
import io.hdstore.adapters.flight.FlightSqlServer;
import io.hdstore.adapters.pgwire.PostgresServer;
import io.hdstore.adapters.pgwire.PostgresSettings;
import io.hdstore.adapters.web.api.Api;
import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.HttpListener;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.access.Users;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.interchange.access.ScramHasher;
import io.hdstore.interchange.upload.Spool;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.net.ssl.SSLContext;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.SyncPutListener;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Doors put together by hand on loopback, to see behind them and to give them small limits. */
@Timeout(120)
class GatesTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @TempDir Path folder;
  private final UserStore store = new MemoryUserStore();
  private final Users users = new Users(store, new ScramHasher());
  private final Queue<String> seen = new ConcurrentLinkedQueue<>();
  private Core core;
  private Spool spool;

  @BeforeEach
  void open() {
    core = Core.open(folder, Settings.defaults());
    spool = new Spool(folder.resolve("spool"), 1 << 20);
  }

  @AfterEach
  void close() {
    core.close();
  }

  @Test
  void everyDoorHandsOnTheSameIdentity() throws Exception {
    String token = users.issueToken("ann");
    Gate gate = gate(false);
    try (var postgres =
            PostgresServer.start(PostgresSettings.of(LOOPBACK, gate, null), this::session);
        var flight = flight(FlightSettings.of(LOOPBACK, gate, null, "1"));
        var api = new Api(this::session, core.proxy(), core.loader(), spool);
        var http = new HttpListener(LOOPBACK, null, Access.through(gate, Set.of()), api.routes())) {
      Flights.value(DriverManager.getConnection(url(postgres), "ann", token), "SELECT 1");
      Flights.value(flights(flight).jdbc("user", "ann", "password", token), "SELECT 1");
      Flights.value(flights(flight).jdbc("token", token), "SELECT 1");
      new Web(URI.create("http://127.0.0.1:" + http.address().getPort()))
          .query("SELECT 1", "Authorization", "Bearer " + token, "X-Forwarded-User", "eve");
      assertThat(seen).containsExactly("ann", "ann", "ann", "ann");
    }
  }

  @Test
  void anExposedDoorNeedsTlsAndStaysShutWithNoUsers() throws Exception {
    Certificate certificate = Certificate.in(folder, "EC");
    SSLContext tls =
        Settings.of(Fixtures.freePorts(certificate.settings())).tls().orElseThrow().context();
    String token = users.issueToken("ann");
    try (var postgres =
        PostgresServer.start(PostgresSettings.of(LOOPBACK, gate(true), tls), this::session)) {
      String url = url(postgres) + "?sslmode=";
      assertThatThrownBy(() -> DriverManager.getConnection(url + "disable", "ann", token))
          .hasMessageContaining("needs TLS");
      assertThat(
              Flights.value(DriverManager.getConnection(url + "require", "ann", token), "SELECT 1"))
          .isEqualTo("1");
      users.remove("ann");
      assertThatThrownBy(() -> DriverManager.getConnection(url + "require", "ann", token))
          .hasMessageContaining("missing or wrong");
    }
  }

  @Test
  void flightRefusesWhatPassesItsLimits() throws Exception {
    var settings =
        new FlightSettings(LOOPBACK, gate(false), null, "1", 1, 10_000, Duration.ofMinutes(1));
    try (var server = flight(settings);
        FlightSqlClient second = flights(server).client()) {
      try (FlightSqlClient first = flights(server).client()) {
        Flights.assertFails(
            () -> first.execute("SELECT 1" + " ".repeat(10_000)),
            FlightStatusCode.RESOURCE_EXHAUSTED,
            "10000");
        Flights.assertFails(
            () -> second.execute("SELECT 1"),
            FlightStatusCode.RESOURCE_EXHAUSTED,
            "most connections");
      }
      await()
          .ignoreExceptions()
          .until(() -> Flights.rows(second, second.execute("SELECT 1")).equals(List.of("1")));
      await().until(() -> server.bytesInFlight() == 0);
    }
  }

  @Test
  void flightNamesTheLimitOfAMessageInTheMidstOfAnUpload() throws Exception {
    var settings =
        new FlightSettings(LOOPBACK, gate(false), null, "1", 1, 10_000, Duration.ofMinutes(1));
    var options =
        new FlightSqlClient.ExecuteIngestOptions(
            "large", FlightIngestTest.CREATE, null, null, null);
    try (var server = flight(settings);
        FlightSqlClient client = flights(server).client();
        VectorSchemaRoot batch = VectorSchemaRoot.of(new IntVector("a", Flights.ALLOCATOR))) {
      batch.setRowCount(2500);
      // A second status would race with gRPC's own, and one attempt might not show it.
      for (int attempt = 0; attempt < 20; attempt++) {
        Flights.assertFails(
            () -> client.executeIngest(batch, options),
            FlightStatusCode.RESOURCE_EXHAUSTED,
            "10000");
      }
    }
  }

  @Test
  void flightDropsASilentUpload() throws Exception {
    var settings =
        new FlightSettings(LOOPBACK, gate(false), null, "1", 1, 10_000, Duration.ofMillis(100));
    var command =
        Any.pack(
            CommandStatementIngest.newBuilder()
                .setTable("slow")
                .setTableDefinitionOptions(FlightIngestTest.CREATE)
                .build());
    try (var server = flight(settings);
        FlightClient client =
            FlightClient.builder(Flights.ALLOCATOR, new Location(flights(server).url())).build();
        SyncPutListener replies = new SyncPutListener();
        VectorSchemaRoot batch = VectorSchemaRoot.of(new IntVector("a", Flights.ALLOCATOR))) {
      var upload = client.startPut(FlightDescriptor.command(command.toByteArray()), batch, replies);
      Flights.assertFails(upload::getResult, FlightStatusCode.TIMED_OUT, "silent");
    }
  }

  private Gate gate(boolean exposed) {
    return new Gate(
        store,
        Map::of,
        new ScramHasher(),
        null,
        exposed ? Gate.Stakes.EXPOSED : Gate.Stakes.LOCAL,
        Gateways.NONE);
  }

  private SqlSession session(Identity identity) {
    seen.add(identity.user());
    return core.sql().openSession(identity);
  }

  private FlightSqlServer flight(FlightSettings settings) {
    return FlightSqlServer.start(settings, this::session, core.proxy(), core.loader(), spool);
  }

  private static Flights flights(FlightSqlServer server) {
    return new Flights(URI.create("grpc://127.0.0.1:" + server.port()));
  }

  private static String url(PostgresServer server) {
    return "jdbc:postgresql://127.0.0.1:" + server.port() + "/hd";
  }
}
