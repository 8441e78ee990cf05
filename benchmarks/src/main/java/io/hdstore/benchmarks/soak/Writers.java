package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.OpenServer;
import io.hdstore.sdk.ingest.IngestClient;
import io.hdstore.sdk.ingest.IngestWrite;
import io.hdstore.sdk.ingest.RecordWriter;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Programs that add events over HTTP, Flight SQL and the SDK. Some writes are late, and some come
 * twice.
 */
final class Writers implements AutoCloseable {
  static final int RECORDS = 500;
  static final String SCHEMA =
      """
      {"id": "events", "time_index_field": "timestamp", "time_index_interval": 10, "fields": [
        {"name": "timestamp", "type": "timestamp"}, {"name": "serial", "type": "int64"},
        {"name": "item", "type": "int64"}, {"name": "amount", "type": "int64"}]}\
      """;

  private static final List<String> FIELDS = List.of("timestamp", "serial", "item", "amount");
  private static final String PATH = "/v1/datasets/events/records";

  private final OpenServer server;
  private final io.hdstore.sdk.connection.Connection connection;
  private final IngestClient sdk;
  private final FlightSession flight;
  private final AtomicLong serials = new AtomicLong();

  private interface Way {
    void write(String key, long[][] records) throws Exception;
  }

  Writers(OpenServer server) {
    this.server = server;
    connection = server.sdk();
    sdk = new IngestClient(connection);
    flight = new FlightSession(server.flight());
  }

  void start(Crowd crowd, Account account, Duration age) {
    Map<String, Way> ways =
        new TreeMap<>(
            Map.of(
                "HTTP",
                this::post,
                "SDK",
                this::ingest,
                "Flight",
                (key, records) -> flight.append("events", key, FIELDS, records)));
    ways.forEach(
        (name, way) ->
            crowd.repeat(
                "writing by " + name,
                Duration.ofMillis(700),
                random -> {
                  long second = Soak.nowOrLate(random, age);
                  long serial = serials.incrementAndGet();
                  long[][] records = records(second, serial, random);
                  var sum =
                      new Account.Sum(
                          RECORDS, Arrays.stream(records).mapToLong(record -> record[3]).sum());
                  account.send(second, sum);
                  way.write("write-" + serial, records);
                  account.acknowledge(second, sum);
                  crowd.count("writes");
                  if (random.nextInt(10) == 0) {
                    way.write("write-" + serial, records);
                    crowd.count("writes sent again");
                  }
                }));
    crowd.repeat(
        "breaking off uploads",
        Duration.ofSeconds(10),
        random -> {
          breakOff(records(Soak.nowOrLate(random, age), serials.incrementAndGet(), random));
          crowd.count("uploads broken off");
        });
  }

  @Override
  public void close() {
    flight.close();
    sdk.close();
    connection.close();
  }

  private static long[][] records(long second, long serial, Random random) {
    return IntStream.range(0, RECORDS)
        .mapToObj(item -> new long[] {second, serial, item, random.nextInt(1000)})
        .toArray(long[][]::new);
  }

  private void post(String key, long[][] records) throws IOException {
    Api.json(
        Api.open(
            server.http(),
            "POST",
            PATH,
            csv(records),
            Map.of("Content-Type", "text/csv", "Idempotency-Key", key)));
  }

  private void ingest(String key, long[][] records) {
    try (IngestWrite write = sdk.dataset("events").beginWrite(key)) {
      RecordWriter writer = write.writer();
      for (long[] record : records) {
        for (int field = 0; field < record.length; field++) {
          writer.setLong(field, record[field]);
        }
        writer.endRecord();
      }
      write.commit();
    }
  }

  /** Sends whole lines, but fewer bytes than it announces. None of them may be stored. */
  private void breakOff(long[][] records) throws IOException {
    URI door = URI.create("http://" + server.http());
    String body = csv(records);
    try (Socket socket = new Socket(door.getHost(), door.getPort())) {
      socket
          .getOutputStream()
          .write(
              "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: text/csv\r\nContent-Length: %d\r\n\r\n%s"
                  .formatted(PATH, server.http(), 2 * body.length(), body)
                  .getBytes(StandardCharsets.UTF_8));
    }
  }

  private static String csv(long[][] records) {
    return Arrays.stream(records)
        .map(
            record ->
                Arrays.stream(record).mapToObj(Long::toString).collect(Collectors.joining(",")))
        .collect(Collectors.joining("\n", String.join(",", FIELDS) + "\n", "\n"));
  }
}
