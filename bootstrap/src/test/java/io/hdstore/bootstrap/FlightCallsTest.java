package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Flights.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.load.Loader;
import io.hdstore.application.proxy.Identity;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampMilliTZVector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol's own calls, through Arrow's plain client. */
class FlightCallsTest extends FlightFixture {
  private FlightSqlClient client;

  @BeforeEach
  void connect() {
    client = flights.client();
  }

  @AfterEach
  void disconnect() throws Exception {
    client.close();
  }

  @Test
  void failuresHaveTheirStatuses() {
    assertFails(
        () -> client.executeUpdate("DELETE FROM events"), FlightStatusCode.UNIMPLEMENTED, "");
    assertFails(
        () -> client.execute("SELECT * FROM nowhere"), FlightStatusCode.NOT_FOUND, "nowhere");
    assertFails(() -> client.execute("SELEC 1"), FlightStatusCode.INVALID_ARGUMENT, "");
    assertFails(() -> client.execute(" ; "), FlightStatusCode.INVALID_ARGUMENT, "empty");
    assertFails(
        () -> client.execute("SELECT 1; SELECT 2"),
        FlightStatusCode.UNIMPLEMENTED,
        "one statement");
    assertFails(
        () -> client.executeUpdate("SELECT 1"), FlightStatusCode.INVALID_ARGUMENT, "gives rows");
    assertFails(client::beginTransaction, FlightStatusCode.UNIMPLEMENTED, "BeginTransaction");
    assertFails(
        () -> client.execute("SELECT '" + "x".repeat(2 << 20) + "'"),
        FlightStatusCode.RESOURCE_EXHAUSTED,
        "limit");
    assertFails(
        () -> client.execute("SELECT * FROM \"" + "ü".repeat(20_000) + "\""),
        FlightStatusCode.NOT_FOUND,
        "üü");
    assertFails(
        () -> Flights.rows(client, client.execute(Fixtures.FAILS_LATE)),
        FlightStatusCode.INVALID_ARGUMENT,
        "late");
  }

  @Test
  void aQueryTimesOutEvenWhileItsClientDoesNotRead() throws Exception {
    client.executeUpdate("SET statement_timeout = 300");
    try (FlightStream stream = client.getStream(Flights.ticket(client.execute(ENDLESS_ROWS)))) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  product.health().metric("hdstore_query_seconds_count{outcome=\"timed_out\"}")
                      > 0);
      assertFails(() -> drain(stream), FlightStatusCode.TIMED_OUT, "time-out");
    }
  }

  @Test
  void aTicketServesOnceAndOnlyItsUser() throws Exception {
    FlightInfo info = client.execute("SELECT 7");
    assertFails(
        () -> Flights.rows(client, info, Doors.basic("bob", "")),
        FlightStatusCode.INVALID_ARGUMENT,
        "ticket");
    assertThat(Flights.rows(client, info)).containsExactly("7");
    assertFails(() -> Flights.rows(client, info), FlightStatusCode.INVALID_ARGUMENT, "ticket");
  }

  @Test
  void ticketsThatNobodyUsesDoNotFillTheServer() throws Exception {
    for (int i = 0; i < 200; i++) {
      client.execute("SELECT " + i);
    }
    assertThat(Flights.rows(client, client.execute("SELECT 7"))).containsExactly("7");
  }

  @Test
  void cancellingAFlightStopsAQueryThatGivesNoRows() throws Exception {
    FlightInfo info = client.execute(Fixtures.ENDLESS);
    try (FlightStream stream = client.getStream(Flights.ticket(info))) {
      assertThat(stream.getSchema().getFields()).hasSize(1);
      assertThat(client.cancelFlightInfo(new CancelFlightInfoRequest(info)).getStatus())
          .isEqualTo(CancelStatus.CANCELLED);
      assertFails(stream::next, FlightStatusCode.CANCELLED, "cancelled");
    }
  }

  @Test
  void closingTheConnectionStopsItsQuery() throws Exception {
    double before = cancelled();
    try (FlightSqlClient leaving = flights.client()) {
      leaving.execute(Fixtures.ENDLESS);
    }
    awaitCancelledAbove(before);
  }

  @Test
  void noticesComeWithTheSchema() {
    assertThat(
            client
                .execute("SELECT count(*) FROM events")
                .getSchemaOptional()
                .orElseThrow()
                .getCustomMetadata()
                .get("notices"))
        .contains("all of events");
  }

  @Test
  void tellsWhatItKnowsOfItselfAndItsTypes() throws Exception {
    assertThat(Flights.rows(client, client.getSqlInfo(new int[] {0, 99_999})))
        .containsExactly("0 | hdstore");
    assertThat(Flights.rows(client, client.getSqlInfo(new int[] {99_999}))).isEmpty();
    assertThat(Flights.rows(client, client.getXdbcTypeInfo(4)))
        .singleElement()
        .asString()
        .startsWith("integer | 4");
    assertThat(client.getExecuteSchema("SELECT port FROM events").getSchema().toString())
        .contains("port: Int(32");
  }

  @Test
  void parametersOfEveryKindKeepTheirValues() throws Exception {
    BufferAllocator memory = Flights.ALLOCATOR;
    var unsigned = new UInt8Vector("a", memory);
    unsigned.setSafe(0, -1L);
    var real = new Float8Vector("b", memory);
    real.setSafe(0, 0.1);
    var decimal = new DecimalVector("c", memory, 10, 2);
    decimal.setSafe(0, new BigDecimal("-12.50"));
    var bytes = new VarBinaryVector("d", memory);
    bytes.setSafe(0, new byte[] {0, -1});
    var date = new DateDayVector("e", memory);
    date.setSafe(0, 19_000);
    var instant = new TimeStampMilliTZVector("f", memory, "Asia/Tokyo");
    instant.setSafe(0, 1_700_000_000_123L);
    var time = new TimeMicroVector("g", memory);
    time.setSafe(0, 3_600_000_000L);
    var span =
        new DurationVector(
            "h", FieldType.nullable(new ArrowType.Duration(TimeUnit.SECOND)), memory);
    span.setSafe(0, -90);
    ListVector list = ListVector.empty("i", memory);
    var items = list.getWriter();
    items.startList();
    items.varChar().writeVarChar("a\",\\b");
    items.varChar().writeVarChar("NULL");
    items.endList();
    var flag = new BitVector("j", memory);
    flag.setSafe(0, 1);
    String sql =
        "SELECT $1, $2, $3, hex($4), $5::TEXT, epoch_ms($6::TIMESTAMPTZ), $7::TEXT,"
            + " epoch($8::INTERVAL), $9[1] || $9[2], $10, $11 IS NULL";
    try (VectorSchemaRoot values =
            VectorSchemaRoot.of(
                unsigned,
                real,
                decimal,
                bytes,
                date,
                instant,
                time,
                span,
                list,
                flag,
                new NullVector("k"));
        var statement = client.prepare(sql)) {
      values.setRowCount(1);
      statement.setParameters(values);
      assertThat(Flights.rows(client, statement.execute()))
          .containsExactly(
              "18446744073709551615 | 0.1 | -12.50 | 00FF | 2022-01-08 | 1700000000123 | 01:00:00 |"
                  + " -90.0 | a\",\\bNULL | true | true");
      values.setRowCount(2);
      assertFails(statement::execute, FlightStatusCode.UNIMPLEMENTED, "one row");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"flight-jdbc", "adbc"})
  void theManualsExampleRuns(String page) throws Exception {
    if (product.core().proxy().dataset(Identity.LOCAL, "ipflow").isEmpty()) {
      Path sample =
          Files.writeString(
              folder.resolve("flows.csv"),
              "timestamp,ip_src,port_dst,bytes\n1700000000,10.1.2.3,443,987\n");
      product
          .core()
          .loader()
          .load(
              Identity.LOCAL,
              new Loader.Request(
                  "ipflow", sample, "flows", null, null, null, new Loader.Repeat.Never()),
              (_, _) -> {});
    }
    String code =
        Files.readString(Path.of("../docs/clients", page + ".md")).split("```(java)?", -1)[1];
    Path source =
        Files.writeString(
            folder.resolve("Example.java"), code.replace("31337", "" + flights.url().getPort()));
    String libraries =
        page.equals("adbc") ? System.getProperty("java.class.path") : Flights.DRIVER_JAR.toString();
    try (Program example =
        new Program(Program.java(folder, libraries, source.toString()), folder, Map.of())) {
      Outcome outcome = example.finish();
      assertThat(outcome.out()).as(outcome.err()).containsPattern("10.1.2.3\\s987");
      assertThat(outcome.status()).as(outcome.err()).isZero();
    }
  }

  private static void drain(FlightStream stream) {
    while (stream.next()) {
      assertThat(stream.getRoot().getRowCount()).isPositive();
    }
  }
}
