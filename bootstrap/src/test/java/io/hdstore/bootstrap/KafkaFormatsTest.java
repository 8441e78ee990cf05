package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hdstore.adapters.duckdb.files.JsonMessages;
import io.hdstore.adapters.kafka.format.ArrowMessages;
import io.hdstore.adapters.kafka.format.Goflow2Messages;
import io.hdstore.application.load.MessageDecoder;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.UInt4Vector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.compression.NoCompressionCodec;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The formats of messages, against what a load makes of the same records. */
@Timeout(300)
class KafkaFormatsTest {
  private static final Path SAMPLE = Path.of("../../shared/flows/goflow2/sample.json");
  private static final List<String> FLOWS =
      Stream.of(
              """
              {"type":"IPFIX","time_received_ns":1700000009000000000,"sampling_rate":10,
               "sampler_address":"2001:db8::9","time_flow_start_ns":1700000001250000000,
               "time_flow_end_ns":1700000003000000000,"bytes":1500,"packets":3,"src_addr":"2001:db8::1",
               "dst_addr":"2001:db8::2","proto":"TCP","src_port":1234,"dst_port":443,"in_if":5,"out_if":6,
               "src_vlan":7,"dst_vlan":8,"vlan_id":9,"ip_tos":16,"forwarding_status":128,"ip_flags":2,
               "tcp_flags":274,"icmp_type":0,"icmp_code":0,"src_as":64500,"dst_as":64501,"next_hop":"",
               "src_net":"2001:db8::/32","dst_net":"2001:db8::/48","bgp_next_hop":"192.0.2.7"}\
              """,
              """
              {"type":"SFLOW_5","time_received":1700000020,"sampling_rate":0,"sampler_address":"192.0.2.1",
               "time_flow_start":1700000010,"time_flow_end":1700000012,"time_flow_start_ms":1700000010500,
               "time_flow_end_ms":1700000012750,"bytes":18446744073709551615,"packets":1,
               "src_addr":"10.0.0.1","dst_addr":"","proto":1,"src_port":0,"dst_port":0,"in_if":0,"out_if":0,
               "vlan_id":9,"ip_tos":0,"tcp_flags":0,"icmp_type":3,"icmp_code":4,"src_as":0,"dst_as":0,
               "next_hop":"10.0.0.254","src_net":24,"dst_net":"invalid Prefix"}\
              """)
          .map(flow -> flow.replace("\n", ""))
          .toList();

  @TempDir Path scratch;

  @Test
  void everyFormatGivesWhatALoadGives() throws Exception {
    Clients.need(Files.exists(SAMPLE), SAMPLE.toString());
    KafkaCase topic = new KafkaCase(scratch);
    List<String> flows =
        Stream.concat(FLOWS.stream(), Files.readAllLines(SAMPLE).stream()).toList();
    Map<String, List<byte[]>> messages = new LinkedHashMap<>();
    messages.put("goflow2-json", flows.stream().map(flow -> flow.getBytes(UTF_8)).toList());
    List<byte[]> binary = new ArrayList<>();
    for (int i = 0; i < flows.size(); i++) {
      binary.add(Goflow2Protobuf.of(flows.get(i), i % 3 != 1));
    }
    binary.set(2, joined(binary.get(2), binary.remove(3)));
    messages.put("goflow2-protobuf", binary);
    messages.put(
        "arrow",
        List.of(
            arrow(0, 100, CodecType.NO_COMPRESSION),
            arrow(100, 200, CodecType.ZSTD),
            arrow(200, 300, CodecType.LZ4_FRAME)));
    List<String> feeds = new ArrayList<>();
    for (var format : messages.entrySet()) {
      String name = topic.name + format.getKey();
      topic.broker.create(name, 1, Map.of());
      format
          .getValue()
          .forEach(
              value -> {
                var _ = topic.broker.producer().send(new ProducerRecord<>(name, value));
              });
      feeds.add(
          name
              + ":"
              + format.getKey()
              + ":"
              + (format.getKey().equals("arrow") ? topic.name : format.getKey().replace('-', '_')));
    }
    String[] settings = topic.settings("json");
    settings[5] = String.join(",", feeds);
    try (Product product = new Product(scratch.resolve("data"), settings)) {
      Web api = product.api();
      api.post("/v1/datasets", topic.schema());
      api.post("/v1/datasets/loaded/records?format=goflow2", String.join("\n", flows));
      List<String> loaded = api.lines("FROM loaded");
      assertThat(loaded)
          .hasSize(502)
          .anyMatch(
              row ->
                  row.startsWith(
                      "1700000001,2001:db8::1,2001:db8::2,1234,443,tcp,18,15000,30,1750,"));
      for (String dataset : List.of("goflow2_json", "goflow2_protobuf")) {
        KafkaCase.soon().until(() -> api.count(dataset) == loaded.size());
        assertThat(api.lines("FROM " + dataset)).containsExactlyInAnyOrderElementsOf(loaded);
      }
      KafkaCase.soon()
          .untilAsserted(() -> assertThat(topic.stored(api)).isEqualTo(KafkaCase.numbers(0, 300)));
    }
  }

  @Test
  void aMessageMeansTheSameAmongDamagedOnesAsAlone() throws Exception {
    Schema numbered = SchemaJson.read(KafkaCase.schema("numbered"));
    check(
        MessageDecoder.ofRecords(new JsonMessages(), numbered),
        numbered,
        (KafkaCase.record(7) + KafkaCase.record(8)).getBytes(UTF_8));
    check(
        MessageDecoder.ofRecords(new ArrowMessages(), numbered),
        numbered,
        arrow(0, 5, CodecType.NO_COMPRESSION));
    check(
        MessageDecoder.ofRecords(new ArrowMessages(), numbered),
        numbered,
        arrow(0, 5, CodecType.ZSTD));
    Schema flows = FlowDatasets.FLOWS;
    check(
        MessageDecoder.ofGoflow2(new JsonMessages(), flows),
        flows,
        FLOWS.getFirst().getBytes(UTF_8));
    check(
        MessageDecoder.ofGoflow2(new Goflow2Messages(), flows),
        flows,
        Goflow2Protobuf.of(FLOWS.getFirst(), true));
  }

  @Test
  void damagedCompressedArrowLeavesNoMemoryBehind() throws Exception {
    for (CodecType codec : List.of(CodecType.ZSTD, CodecType.LZ4_FRAME)) {
      byte[] good = arrow(0, 5, codec);
      for (int at = 0; at < good.length; at++) {
        byte[] damaged = good.clone();
        damaged[at] ^= 0x14;
        // Arrow's allocator complains of a leak when it is closed.
        Throwable failure =
            catchThrowable(() -> new ArrowMessages().read(List.of(damaged), _ -> true, _ -> {}));
        if (failure != null) {
          assertThat(failure)
              .as(codec + " at " + at)
              .isInstanceOf(Refusal.class)
              .hasNoSuppressedExceptions();
        }
      }
    }
  }

  @Test
  void theHalvesOfARecordInTwoMessagesMakeNone() {
    Schema numbered = SchemaJson.read(KafkaCase.schema("numbered"));
    List<byte[]> halves =
        Stream.of("{\"t\": 1,", "\"n\": 2}").map(half -> half.getBytes(UTF_8)).toList();
    assertThat(decoded(MessageDecoder.ofRecords(new JsonMessages(), numbered), numbered, halves))
        .hasSize(2)
        .allMatch(each -> each.contains("Cannot load"));
  }

  private static void check(MessageDecoder decoder, Schema dataset, byte[] good) {
    Random random = new Random(1);
    List<byte[]> messages = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      byte[] message =
          Arrays.copyOf(good, i % 10 == 1 ? 1 + random.nextInt(good.length) : good.length);
      if (i % 10 == 2) {
        message[random.nextInt(message.length)] ^= (byte) (1 << random.nextInt(8));
      }
      messages.add(message);
    }
    List<String> together = decoded(decoder, dataset, messages);
    assertThat(together)
        .isEqualTo(
            messages.stream()
                .flatMap(message -> decoded(decoder, dataset, List.of(message)).stream())
                .toList());
    assertThat(together.stream().filter(each -> each.startsWith("Cannot load")))
        .hasSizeBetween(20, 60);
  }

  /** A line for each row, and for each refusal. */
  private static List<String> decoded(
      MessageDecoder decoder, Schema dataset, List<byte[]> messages) {
    List<String> lines = new ArrayList<>();
    decoder.decode(
        messages,
        new MessageDecoder.Listener() {
          @Override
          public void accepted(Rows rows) {
            for (int row = 0; row < rows.size(); row++) {
              List<Value> values = new ArrayList<>();
              for (int i = 0; i < rows.columns().size(); i++) {
                values.add(Columns.value(rows.column(i), dataset.fields().get(i).kind(), row));
              }
              lines.add(values.toString());
            }
          }

          @Override
          public void refused(int message, String reason) {
            lines.add(reason + Arrays.hashCode(messages.get(message)));
          }
        });
    return lines;
  }

  private static byte[] joined(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private static byte[] arrow(int from, int to, CodecType codec) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var allocator = new RootAllocator();
        var times = new BigIntVector("t", allocator);
        var numbers = new UInt4Vector("n", allocator)) {
      for (int n = from; n < to; n++) {
        times.setSafe(n - from, 1_700_000_000);
        numbers.setSafe(n - from, n);
      }
      VectorSchemaRoot root = VectorSchemaRoot.of(times, numbers);
      root.setRowCount(to - from);
      try (var writer =
          new ArrowStreamWriter(
              root,
              null,
              Channels.newChannel(bytes),
              IpcOption.DEFAULT,
              codec == CodecType.NO_COMPRESSION
                  ? NoCompressionCodec.Factory.INSTANCE
                  : CommonsCompressionFactory.INSTANCE,
              codec)) {
        writer.writeBatch();
      }
    }
    return bytes.toByteArray();
  }
}
