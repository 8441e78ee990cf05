package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.FlowCollector;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.KafkaBroker;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.FlowMessages;
import io.hdstore.benchmarks.workload.HeldRows;
import io.hdstore.benchmarks.workload.Workload;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * How fast a server works off a backlog in Kafka. The backlog is one transaction, so the server
 * sees none of it while the producer is at work.
 */
final class KafkaRate {
  private static final int PARTITIONS = 4;
  private static final int WARM_UP_SHARE = 4;
  private static final Duration GLANCE = Duration.ofMillis(50);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Table table =
      new Table(
          "Format",
          "Flows",
          "Flows a message",
          "Bytes a flow",
          "Flows a second",
          "Processor ns a flow",
          "Broker's ns a flow");
  private final FlowMessages messages;
  private final KafkaBroker broker;
  private final Producer<byte[], byte[]> producer;

  private interface Encoder {
    byte[] message(long firstRow) throws IOException;
  }

  /**
   * @param share how many flows it gets, as a multiple of the workload's
   */
  private record Format(String name, double share, int flowsInOne, Encoder encoder) {
    String dataset() {
      return "from_" + name.replace('-', '_');
    }
  }

  private KafkaRate(FlowMessages messages, KafkaBroker broker, Producer<byte[], byte[]> producer) {
    this.messages = messages;
    this.broker = broker;
    this.producer = producer;
  }

  static void run(Setup setup) throws Exception {
    Workload workload = Ingest.workload(setup);
    Path folder = workload.folder().resolve("kafka");
    for (Hdstore hdstore : setup.hdstore()) {
      FileUtils.deleteDirectory(folder.toFile());
      try (HeldRows rows = Ingest.hold(workload);
          KafkaBroker broker = new KafkaBroker(folder);
          Producer<byte[], byte[]> producer = broker.producer()) {
        KafkaRate part = new KafkaRate(new FlowMessages(rows), broker, producer);
        part.measureAll(hdstore, workload, folder.resolve("consumed"));
        setup
            .report()
            .section(
                "Reading Kafka",
                "A backlog in %d partitions, until all of it is durable and queryable. The broker shares the machine. Bytes are before LZ4."
                    .formatted(PARTITIONS),
                part.table);
      }
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private void measureAll(Hdstore hdstore, Workload workload, Path data) throws Exception {
    List<Format> formats =
        List.of(
            new Format("goflow2-protobuf", 0.8, 1, messages::goflow2Protobuf),
            new Format("arrow", 2, FlowMessages.ARROW_ROWS, messages::arrow),
            new Format("json", 0.3, 1, messages::json),
            new Format("goflow2-json", 0.15, 1, messages::goflow2Json));
    for (Format format : formats) {
      broker.create(format.dataset(), PARTITIONS);
    }
    Map<String, String> settings =
        Map.of(
            "HD_WARM_UP_ENABLED",
            "false",
            "HD_KAFKA_BROKERS",
            broker.address(),
            "HD_KAFKA_GROUP",
            "benchmark",
            "HD_KAFKA_TOPICS",
            formats.stream()
                .map(each -> each.dataset() + ":" + each.name + ":" + each.dataset())
                .collect(Collectors.joining(",")));
    try (Hdstore.Consuming server = hdstore.consume(workload, data, settings);
        Connection connection = server.connect();
        Statement sql = connection.createStatement()) {
      for (Format format : formats) {
        server.create(
            format.name.startsWith("goflow2")
                ? SchemaJson.write(FlowField.schema(format.dataset()))
                : workload.dataset().schema().replace(workload.dataset().id(), format.dataset()));
      }
      for (Format format : formats) {
        measure(format, workload.dataset().rows(), server, sql);
      }
    }
  }

  private void measure(Format format, long rows, FlowCollector server, Statement sql)
      throws Exception {
    long count = Math.max(WARM_UP_SHARE, (long) (rows * format.share) / format.flowsInOne);
    long warm = count / WARM_UP_SHARE * format.flowsInOne;
    long flows = count * format.flowsInOne;
    produce(format, 0, warm);
    release(format, warm, sql);
    long bytes = produce(format, warm, warm + flows);
    Duration cpu = CollectorRate.cpuOnceIdle(server::cpu);
    Duration brokerCpu = broker.cpu();
    double millis = Samples.millisOf(() -> release(format, warm + flows, sql));
    brokerCpu = broker.cpu().minus(brokerCpu);
    cpu = CollectorRate.cpuOnceIdle(server::cpu).minus(cpu);
    Ingest.require(sql, "count(*)", format.dataset(), warm + flows);
    Ingest.require(
        sql,
        "sum(bytes)",
        format.dataset(),
        LongStream.range(0, warm + flows).map(messages.column("bytes")).sum());
    table.add(
        format.name,
        Table.number((double) flows),
        Integer.toString(format.flowsInOne),
        Table.number((double) bytes / flows),
        Table.number(1000 * flows / millis),
        Table.number((double) cpu.toNanos() / flows),
        Table.number((double) brokerCpu.toNanos() / flows));
  }

  /** Leaves a transaction open, and returns its bytes. */
  private long produce(Format format, long from, long to) throws IOException {
    long bytes = 0;
    producer.beginTransaction();
    for (long row = from; row < to; row += format.flowsInOne) {
      byte[] message = format.encoder.message(row);
      int partition = (int) (row / format.flowsInOne % PARTITIONS);
      var _ = producer.send(new ProducerRecord<>(format.dataset(), partition, null, message));
      bytes += message.length;
    }
    producer.flush();
    return bytes;
  }

  private void release(Format format, long total, Statement sql) throws Exception {
    producer.commitTransaction();
    Instant deadline = Instant.now().plus(PATIENCE);
    while (Ingest.number(sql, "count(*)", format.dataset()) < total) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("The flows of " + format.name + " did not all arrive");
      }
      Thread.sleep(GLANCE);
    }
  }
}
