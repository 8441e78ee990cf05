package io.hdstore.sdk.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.sdk.connection.Connection;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class IngestClientTest {
  private static final String EVENTS =
      """
      {"id": "events", "time_index_field": "t", "fields": [
        {"name": "t", "type": "timestamp"},
        {"name": "n", "type": "uint16"},
        {"name": "note", "type": "string", "nullable": true,
         "first_byte_position": 10, "last_byte_position": 18}]}
      """;
  private static final String EVERY_TYPE =
      """
      {"id": "all", "time_index_field": "t",
       "enums": {"actions": {"values": {"0": "allow", "1": "deny"}}},
       "fields": [
        {"name": "t", "type": "timestamp"},
        {"name": "at", "type": "datetime"},
        {"name": "ms", "type": "uint16", "time_reference": {"field": "t", "unit": "milliseconds"}},
        {"name": "ok", "type": "boolean"},
        {"name": "big", "type": "uint64"},
        {"name": "ratio", "type": "float"},
        {"name": "price", "type": "numeric", "precision": 6, "scale": 2},
        {"name": "v4", "type": "ipv4"},
        {"name": "v6", "type": "ipv6"},
        {"name": "action", "type": "uint8", "enum": "actions"},
        {"name": "gone", "type": "int32", "nullable": true},
        {"name": "word", "type": "string", "first_byte_position": 100, "last_byte_position": 108},
        {"name": "tags", "type": "bytes", "array": {"type": "uint8", "max_length": 4},
         "first_byte_position": 108, "last_byte_position": 116}]}
      """;

  private OneNode node;
  private IngestClient client;
  private Dataset events;

  @BeforeEach
  void start(@TempDir Path folder) {
    node = new OneNode(folder);
    use(IngestOptions.DEFAULT.withVerifyHash(true));
  }

  @AfterEach
  void stop() {
    client.close();
    node.close();
  }

  @Test
  void everyWayToInsertStoresTheSameRecord() {
    Dataset all = client.loadSchema(EVERY_TYPE);
    Map<String, Object> record = new HashMap<>();
    record.putAll(Map.of("t", 1_800_000_000L, "at", Instant.ofEpochSecond(1_800_000_000L, 5000)));
    record.putAll(Map.of("ms", 1_800_000_000_250L, "ok", true, "big", "18446744073709551615"));
    record.putAll(Map.of("ratio", 0.5f, "price", new BigDecimal("-12.30"), "v4", "192.0.2.1"));
    record.putAll(Map.of("V6", InetAddress.ofLiteral("2001:db8::1"), "action", "deny"));
    record.putAll(Map.of("word", "null", "tags", List.of(65, 66)));
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = all.arrowBuilder(allocator).append(record).flush();
        IngestWrite write = all.beginWrite()) {
      write.insert(record).insert(all.encode(record)).insert(List.of(all.encode(record)));
      write.insert(batch);
      write
          .writer()
          .setLong(0, 1_800_000_000L)
          .setLong(1, 1_800_000_000_000_005L)
          .setLong(2, 1_800_000_000_250L)
          .setBoolean(3, true)
          .setWide(4, 0, -1)
          .setDouble(5, 0.5)
          .setLong(6, -1230)
          .setIpv4(7, 0xc0000201)
          .setIpv6(8, 0x2001_0db8_0000_0000L, 1)
          .setString(all.field("action"), "deny")
          .setString(11, "null")
          .set(12, List.of(65, 66))
          .endRecord();
      assertThat(write.commit()).isEqualTo(new Write.Receipt(5, false));
    }
    assertThat(node.records(all.schema()))
        .hasSize(5)
        .containsOnly(
            "[1800000000, 1800000000000005, 1800000000250, 1, 18446744073709551615, 0.5, -1230,"
                + " 192.0.2.1, 2001:db8::1, 1, null, null, AB]");
  }

  @Test
  void largeInsertsAreCutIntoFramesAndKeepEveryRecord() {
    int count = 150_000;
    List<String> expected = new ArrayList<>();
    try (BufferAllocator allocator = new RootAllocator();
        BigIntVector times = new BigIntVector("t", allocator);
        BigIntVector numbers = new BigIntVector("n", allocator);
        IngestWrite write = events.beginWrite()) {
      ByteBuffer fixed = ByteBuffer.allocate(count * events.recordLength());
      for (int i = 0; i < count; i++) {
        write.writer().setLong(0, i).setLong(1, 1).setString(2, "é" + i).endRecord();
        fixed.putLong(i).putShort((short) 2).putLong(0).put((byte) 1);
        times.setSafe(i, i);
        numbers.setSafe(i, 3);
        expected.addAll(
            List.of("[" + i + ", 1, é" + i + "]", "[" + i + ", 2, null]", "[" + i + ", 3, null]"));
      }
      VectorSchemaRoot batch = VectorSchemaRoot.of(times, numbers);
      batch.setRowCount(count);
      write.insert(fixed.array()).insert(batch).commit();
    }
    assertThat(node.records(events.schema())).isEqualTo(expected.stream().sorted().toList());
  }

  @Test
  void aMapThatDoesNotFitIsNamedAndLeftOut() {
    try (IngestWrite write = events.beginWrite().insert(event(1))) {
      assertThatThrownBy(() -> write.insert(Map.of("t", 1, "n", 1, "nope", 1)))
          .hasMessageStartingWith("Cannot write record 2: \"nope\" is not a field of events");
      assertThatThrownBy(() -> write.insert(Map.of("t", 1)))
          .hasMessageContaining("n (uint16) has no value");
      assertThatThrownBy(() -> write.insert(event(70_000)))
          .hasMessageContaining("\"70000\" does not fit n (uint16)");
      assertThatThrownBy(() -> write.insert(new byte[3])).hasMessageContaining("19 bytes each");
      assertThat(write.commit().records()).isEqualTo(1);
    }
    assertThatThrownBy(() -> events.encode(Map.of("t", 1, "n", 1, "note", "far too long")))
        .hasMessageContaining("note (string) has 8 bytes");
  }

  @Test
  void aMisusedWriterDiscardsItsWrite() {
    Map<String, Consumer<RecordWriter>> misuses =
        Map.of(
            "n (uint16) has no value", writer -> writer.setLong(0, 1).endRecord(),
            "t (timestamp) was set twice", writer -> writer.setLong(0, 1).setLong(0, 1).endRecord(),
            "endRecord was not called", writer -> writer.setLong(0, 1),
            "cannot be set to an address", writer -> writer.setIpv4(1, 1),
            "\"-1\" does not fit n", writer -> writer.setLong(0, 1).setLong(1, -1).endRecord());
    misuses.forEach(
        (fault, misuse) -> {
          IngestWrite write = events.beginWrite().insert(event(1));
          assertThatThrownBy(
                  () -> {
                    misuse.accept(write.writer());
                    write.commit();
                  })
              .hasMessageContainingAll("record 2", fault);
        });
    assertThat(node.proxy().datasets(Identity.LOCAL)).isEmpty();
  }

  @Test
  void aBatchIdHoldsForTheRecordsAfterIt() {
    IngestWrite write = events.beginWrite().batch(events.batchOf(0, 60)).insert(event(59));
    write.batch(events.batchOf(60, 61)).insert(events.encode(event(119))).insert(event(120));
    assertThatThrownBy(write::commit).hasMessageContainingAll("record 3", "batch [60, 120)");
    assertThatThrownBy(() -> events.beginWrite().batch(BatchId.of("oslo")))
        .hasMessageContaining("is no batch of events");
  }

  @Test
  void aBadBatchNoticeOrAClosedClientDiscardsOnlyOpenWrites() {
    IngestWrite bad = events.beginWrite().insert(event(1));
    events.beginWrite().insert(event(2));
    var ended = events.beginBroadcast().insert(event(3)).endOfBatch();
    bad.badBatch();
    assertThatThrownBy(bad::commit).hasMessageContaining("discarded");
    client.close();
    assertThat(ended).isCompletedWithValue(new Write.Receipt(1, false));
    assertThat(node.records(events.schema())).containsExactly("[3, 3, null]");
    await().until(() -> client.metrics().contains("hd_sdk_writes_discarded_total 2\n"));
    assertThat(client.metrics()).contains("hd_sdk_records_ingested_total 1\n");
  }

  @Test
  void aWriteWhoseReceiptIsLostIsSentAgainAndStoredOnce() {
    node.afterCommit =
        () -> {
          node.afterCommit = () -> {};
          throw OneNode.unreachable();
        };
    assertThat(events.beginWrite().insert(event(1)).commit())
        .isEqualTo(new Write.Receipt(1, false));
    assertThat(node.records(events.schema())).hasSize(1);
    assertThat(client.metrics()).contains("write_retries_total 1\n", "records_ingested_total 1\n");
  }

  @Test
  void aWriteWithAKnownIdAddsNothing() {
    events.beginWrite("file 1").insert(event(1)).commit();
    assertThat(events.beginWrite("file 1").insert(event(1)).commit().duplicate()).isTrue();
    assertThat(node.records(events.schema())).hasSize(1);
  }

  @Test
  void writesWaitForANodeThatIsDownAndOnlySoManyFly() throws InterruptedException {
    use(IngestOptions.DEFAULT.withWritesInFlight(2));
    node.down = true;
    Thread program =
        Thread.ofPlatform()
            .start(
                () -> {
                  for (int i = 0; i < 5; i++) {
                    var _ = events.beginWrite().insert(event(i)).endOfBatch();
                  }
                  client.flush();
                });
    await().until(() -> client.metrics().contains("hd_sdk_writes_in_flight 2\n"));
    await().until(() -> program.getState() == Thread.State.WAITING);
    assertThat(client.metrics()).contains("hd_sdk_writes_in_flight 2\n");
    node.down = false;
    program.join();
    assertThat(node.records(events.schema())).hasSize(5);
  }

  @Test
  void aFailureThatNobodyAwaitsIsThrownByTheNextFlush() {
    use(IngestOptions.DEFAULT.withRetryFor(Duration.ofMillis(100)));
    node.down = true;
    var _ = events.beginWrite("late").insert(event(1)).endOfBatch();
    assertThatThrownBy(client::flush)
        .hasMessageContainingAll("write late has no receipt", "node-7");
    client.flush();
  }

  @Test
  void aWriteHasALimit() {
    use(IngestOptions.DEFAULT.withMaxWriteBytes(1000));
    IngestWrite write = events.beginWrite().insert(new byte[100 * events.recordLength()]);
    assertThatThrownBy(write::commit).hasMessageContaining("may hold 1000 bytes");
  }

  private void use(IngestOptions options) {
    client = new IngestClient(new Connection(node), options);
    events = client.loadSchema(EVENTS);
  }

  private static Map<String, Object> event(int number) {
    return Map.of("t", number, "n", number);
  }
}
