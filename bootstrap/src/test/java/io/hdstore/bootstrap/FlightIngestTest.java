package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Flights.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.Any;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.SyncPutListener;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableExistsOption;
import org.apache.arrow.flight.sql.impl.FlightSql.CommandStatementIngest.TableDefinitionOptions.TableNotExistOption;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

class FlightIngestTest extends FlightFixture {
  static final TableDefinitionOptions CREATE =
      TableDefinitionOptions.newBuilder()
          .setIfNotExist(TableNotExistOption.TABLE_NOT_EXIST_OPTION_CREATE)
          .build();
  private static final TableDefinitionOptions APPEND =
      TableDefinitionOptions.newBuilder()
          .setIfExists(TableExistsOption.TABLE_EXISTS_OPTION_APPEND)
          .build();

  @Test
  void theModeDecidesWhetherADatasetIsCreatedOrAddedTo() throws Exception {
    assertFails(() -> ingest("made", APPEND, Map.of(), 5), FlightStatusCode.NOT_FOUND, "made");
    assertThat(ingest("made", CREATE, Map.of(), 100_000)).isEqualTo(100_000);
    assertFails(() -> ingest("made", CREATE, Map.of(), 5), FlightStatusCode.ALREADY_EXISTS, "made");
    var replace =
        CREATE.toBuilder().setIfExists(TableExistsOption.TABLE_EXISTS_OPTION_REPLACE).build();
    assertFails(
        () -> ingest("made", replace, Map.of(), 5), FlightStatusCode.UNIMPLEMENTED, "replace");
    assertFails(
        () -> ingest("made", APPEND, Map.of("speed", "high"), 5),
        FlightStatusCode.INVALID_ARGUMENT,
        "speed");
    assertThat(ingest("made", APPEND, Map.of(), 0)).isZero();
    assertThat(ingest("made", APPEND, Map.of("idempotency_key", "a"), 5)).isEqualTo(5);
    assertThat(ingest("made", APPEND, Map.of("idempotency_key", "a"), 5)).isEqualTo(5);
    assertThat(Flights.value(flights.jdbc(), "SELECT count(*) || ' ' || sum(port) FROM made"))
        .isEqualTo("100005 4999950010");
  }

  @Test
  void aLookupTableIsReplacedAndNeverAddedTo() throws Exception {
    String schema = Files.readString(Fixtures.SCHEMA);
    product
        .core()
        .proxy()
        .createDataset(
            Identity.LOCAL, Schema.lookup("names", "names", SchemaJson.read(schema).fields()));
    var replace =
        CREATE.toBuilder().setIfExists(TableExistsOption.TABLE_EXISTS_OPTION_REPLACE).build();

    ingest("names", replace, Map.of(), 5);
    ingest("names", replace, Map.of(), 3);

    assertFails(
        () -> ingest("names", APPEND, Map.of(), 5),
        FlightStatusCode.INVALID_ARGUMENT,
        "only replaced");
    assertThat(product.api().count("names")).isEqualTo(3);
  }

  @Test
  void aValueThatDoesNotFitAddsNothing() throws Exception {
    product.create("narrow");
    assertFails(
        () -> ingest("narrow", APPEND, Map.of(), 70_000),
        FlightStatusCode.INVALID_ARGUMENT,
        "65536");
    assertThat(product.api().count("narrow")).isZero();
  }

  @Test
  void anUploadThatBreaksOffAddsNothing() throws Exception {
    product.create("broken");
    var command =
        CommandStatementIngest.newBuilder().setTable("broken").setTableDefinitionOptions(APPEND);
    try (FlightClient client =
            FlightClient.builder(Flights.ALLOCATOR, new Location(flights.url())).build();
        VectorSchemaRoot batch = records(10);
        SyncPutListener replies = new SyncPutListener()) {
      var upload =
          client.startPut(
              FlightDescriptor.command(Any.pack(command.build()).toByteArray()), batch, replies);
      upload.putNext();
      await().until(() -> spooled() == 1);
      upload.error(new IOException("The source failed"));
      await().until(() -> spooled() == 0);
    }
    assertThat(product.api().count("broken")).isZero();
  }

  private long spooled() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("data/hdstore.scratch"))) {
      return files.filter(file -> file.getFileName().toString().startsWith("upload-")).count();
    }
  }

  private long ingest(
      String dataset, TableDefinitionOptions mode, Map<String, String> options, int rows)
      throws Exception {
    try (FlightSqlClient client = flights.client();
        VectorSchemaRoot batch = records(rows)) {
      return client.executeIngest(
          batch, new FlightSqlClient.ExecuteIngestOptions(dataset, mode, null, null, options));
    }
  }

  private static VectorSchemaRoot records(int rows) {
    var time = new BigIntVector("timestamp", Flights.ALLOCATOR);
    var client = new VarCharVector("client", Flights.ALLOCATOR);
    var port = new IntVector("port", Flights.ALLOCATOR);
    var bytes = new IntVector("bytes", Flights.ALLOCATOR);
    for (int row = 0; row < rows; row++) {
      time.setSafe(row, 1_700_000_000L + row);
      client.setSafe(row, "10.0.0.1".getBytes(UTF_8));
      port.setSafe(row, row);
      bytes.setSafe(row, 1);
    }
    VectorSchemaRoot batch = VectorSchemaRoot.of(time, client, port, bytes);
    batch.setRowCount(rows);
    return batch;
  }
}
