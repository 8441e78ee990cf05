package io.hdstore.adapters.fhdwp.writes;

import static io.hdstore.adapters.fhdwp.SpecClient.frame;
import static io.hdstore.adapters.fhdwp.SpecClient.header;
import static io.hdstore.adapters.fhdwp.SpecClient.mix;
import static io.hdstore.adapters.fhdwp.SpecClient.payload;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.SpecClient;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.access.Gate;
import io.hdstore.application.membership.Role;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.net.ssl.SSLContext;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The server as a client sees it that knows only the spec. */
@Timeout(60)
class WriteServerTest {
  private static final String SCHEMA =
      """
      {"id": "events", "time_index_field": "t", "fields": [{"name": "t", "type": "timestamp"}]}\
      """;
  private static final byte NO_BATCH = 0;
  private static final byte[] HELLO = frame(1, 0, (byte) 0);
  private static final byte[] BEGIN =
      frame(
          32,
          1,
          (byte) 0,
          false,
          true,
          false,
          "id",
          SCHEMA,
          0,
          1,
          "Authorization",
          "Bearer t",
          false);

  private final Authority authority = Authority.create(Instant.now());
  private final SSLContext tls =
      ClusterTls.trusting(authority.certificate()).trustManager().context();
  private final Transport transport = new Transport();
  private final List<Long> committed = new CopyOnWriteArrayList<>();
  private final Semaphore appends = new Semaphore(Integer.MAX_VALUE);
  private final WriteServer server =
      new WriteServer(
          transport,
          authority.member("proxy", "", Role.PROXY),
          new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
          this::begin);

  @AfterEach
  void close() {
    server.close();
    transport.close();
  }

  @Test
  void itTakesColumnsRecordsAndArrowAndChecksTheirHash() throws IOException {
    try (SpecClient client = admitted()) {
      long hash = mix(mix(0, 5), LongStream.of(101, 102, 103, 104, 105).reduce(0, SpecClient::mix));
      client.send(
          frame(16, 1, NO_BATCH, 2, 1, (byte) 0, false, (byte) 1, 100L, new byte[] {1, 2}),
          frame(17, 1, (byte) 3, 60L, 120L, Long.reverseBytes(103)),
          frame(18, 1, NO_BATCH, arrow("t", 104, 105)),
          frame(19, 1, hash));
      SpecClient.Reply receipt = client.receive();
      assertThat(receipt.type()).isEqualTo(35);
      assertThat(receipt.payload().array()).isEqualTo(payload(true, 5L, false));
      assertThat(committed).containsExactly(101L, 102L, 103L, 104L, 105L);
    }
  }

  @Test
  void aWrongHashDiscardsTheWrite() throws IOException {
    try (SpecClient client = admitted()) {
      client.send(frame(17, 1, NO_BATCH, 1L), frame(19, 1, 1L));
      assertThat(error(client)).startsWith("damaged_file: The records of the write changed");
      assertThat(committed).isEmpty();
    }
  }

  @Test
  void aMalformedFrameGetsAClearError() throws IOException {
    byte[] badHeader = frame(3, 0);
    badHeader[8] = 1;
    byte[] badPayload = frame(19, 1, 0L);
    badPayload[20] = 1;
    List<Map.Entry<byte[], String>> cases =
        List.of(
            Map.entry("GET / HTTP/1.1\r\nHost: a\r\n".getBytes(StandardCharsets.UTF_8), "\"HD\""),
            Map.entry(header(2, 3, 0, 0, 0), "version 2"),
            Map.entry(badHeader, "checksum of its header"),
            Map.entry(badPayload, "payload is wrong"),
            Map.entry(header(1, 16, 1, -1, 0), "4294967295 bytes, and the limit is 16777216"),
            Map.entry(frame(99, 1), "type 99"),
            Map.entry(frame(34, 2), "no BAD_BATCH frame is expected on stream 2"),
            Map.entry(BEGIN, "no BEGIN frame"),
            Map.entry(frame(19, 1), "cut short"),
            Map.entry(frame(16, 1, NO_BATCH, Integer.MAX_VALUE, 1), "2147483647 rows"),
            Map.entry(
                frame(16, 1, NO_BATCH, 1 << 20, 1000),
                "1000 columns of 1048576 rows, and the limit is 2097152 values"),
            Map.entry(frame(17, 1, NO_BATCH, 1), "8 bytes each"),
            Map.entry(frame(17, 1, (byte) 1, Integer.MAX_VALUE), "cut short"),
            Map.entry(frame(18, 1, NO_BATCH, -1, Integer.MAX_VALUE), "cut short"),
            Map.entry(frame(18, 1, NO_BATCH, arrow("tt", 1)), "\"tt\" is not a field"));
    for (var bad : cases) {
      try (SpecClient client = admitted()) {
        client.send(bad.getKey());
        assertThat(error(client)).contains(bad.getValue());
      }
    }
  }

  @Test
  void damagedArrowIsReadOrRefusedAndNothingElse() throws IOException {
    byte[] good = arrow("t", 1, 2, 3);
    var request = WriteRequest.of(SchemaJson.read(SCHEMA), null);
    Random random = new Random(3);
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
      byte[] bad = good.clone();
      bad[random.nextInt(bad.length)] = (byte) random.nextInt();
      try {
        new ChunkFeed(new Collecting(), request).append(Chunk.ofArrow(null, bad));
      } catch (HdException refusal) {
        assertThat(refusal.code()).isIn(ErrorCode.INVALID_REQUEST, ErrorCode.INVALID_RECORD);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(200);
  }

  @Test
  void aStrangerCanMakeTheServerHoldOneSmallFrame() throws IOException {
    try (SpecClient client = greeted()) {
      client.send(header(1, 32, 1, 2 << 20, 0));
      assertThat(error(client)).contains("the limit is 1048576");
    }
    try (SpecClient client = greeted()) {
      client.send(frame(32, 1, (byte) 0, false, false, false, "", SCHEMA, 0, 0, false));
      assertThat(error(client)).startsWith("unauthenticated: ");
    }
    try (SpecClient client = new SpecClient(tls, server.address())) {
      client.send(frame(1, 0, (byte) 1));
      assertThat(error(client)).endsWith("takes only writes");
    }
  }

  @Test
  void aClientThatIgnoresItsCreditIsCutOff() throws IOException {
    appends.drainPermits();
    try (SpecClient client = admitted()) {
      byte[] records = frame(17, 1, NO_BATCH, new byte[60_000]);
      for (int i = 0; i < 75; i++) {
        client.send(records);
      }
      assertThat(error(client)).endsWith("sent without credit");
    } finally {
      appends.release(100);
    }
  }

  @Test
  void aFrameOutOfPlaceIsAnsweredOnTheConnectionsStream() throws IOException {
    for (byte[] stray : List.of(frame(19, 2, 0L), frame(35, 1, false), BEGIN)) {
      try (SpecClient client = admitted()) {
        client.send(stray);
        assertThat(client.receive()).extracting("type", "stream").containsExactly(4, 0);
      }
    }
    try (SpecClient client = new SpecClient(tls, server.address())) {
      client.send(frame(1, 1, (byte) 0));
      assertThat(error(client)).endsWith("no HELLO frame is expected on stream 1");
    }
  }

  private SpecClient greeted() throws IOException {
    SpecClient client = new SpecClient(tls, server.address());
    client.send(HELLO);
    assertThat(client.receive().type()).isEqualTo(2);
    return client;
  }

  private SpecClient admitted() throws IOException {
    SpecClient client = greeted();
    client.send(BEGIN);
    assertThat(client.receive().payload().getInt()).isGreaterThanOrEqualTo(4 << 20);
    return client;
  }

  private static String error(SpecClient client) throws IOException {
    SpecClient.Reply reply = client.receive();
    assertThat(reply.type()).isEqualTo(4);
    return reply.text() + ": " + reply.text();
  }

  private static byte[] arrow(String name, long... values) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (BufferAllocator allocator = new RootAllocator();
        BigIntVector vector = new BigIntVector(name, allocator)) {
      IntStream.range(0, values.length).forEach(i -> vector.setSafe(i, values[i]));
      vector.setValueCount(values.length);
      try (var writer = new ArrowStreamWriter(VectorSchemaRoot.of(vector), null, bytes)) {
        writer.writeBatch();
      }
    }
    return bytes.toByteArray();
  }

  private Write begin(WriteCall call) {
    if (!call.headers().equals(Map.of("authorization", "Bearer t"))) {
      throw Gate.refusal();
    }
    return new Collecting();
  }

  private final class Collecting implements Write {
    private final List<Long> values = new ArrayList<>();

    @Override
    public Optional<Receipt> earlierReceipt() {
      return Optional.empty();
    }

    @Override
    public void append(Rows rows) {
      appends.acquireUninterruptibly();
      Arrays.stream(((Column.Longs) rows.column(0)).values(), 0, rows.size()).forEach(values::add);
    }

    @Override
    public void append(BatchId batch, Rows rows) {
      assertThat(batch).isEqualTo(new BatchId.Window(60, 120));
      append(rows);
    }

    @Override
    public Receipt commit() {
      committed.addAll(values);
      return new Receipt(values.size(), false);
    }

    @Override
    public void close() {}
  }
}
