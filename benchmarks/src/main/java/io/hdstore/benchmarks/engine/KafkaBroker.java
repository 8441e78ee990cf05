package io.hdstore.benchmarks.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A Kafka broker in a process of its own, from the jars of test-servers-kafka. */
public final class KafkaBroker implements AutoCloseable {
  private final String address;
  private final Admin admin;
  private final ServerProcess process;

  public KafkaBroker(Path folder) throws IOException, InterruptedException {
    Path module = Path.of(System.getProperty("checkout", "."), "test-servers-kafka");
    List<String> addresses =
        ServerProcess.freePorts(2).stream()
            .map(port -> ServerProcess.LOOPBACK + ":" + port)
            .toList();
    address = addresses.getFirst();
    Path properties =
        Files.writeString(
            Files.createDirectories(folder).resolve("broker.properties"),
            Files.readString(module.resolve("broker.properties"))
                + String.join(
                    "\n",
                    "log.dirs=" + folder.resolve("logs"),
                    "controller.quorum.voters=1@" + addresses.getLast(),
                    "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + addresses.getLast()));
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-cp",
            module.resolve("target/classes")
                + File.pathSeparator
                + Files.readString(module.resolve("target/classpath")),
            "io.hdstore.testservers.kafka.Broker",
            properties.toString());
    admin = Admin.create(Map.of("bootstrap.servers", address));
    process =
        new ServerProcess(
            builder, folder.resolve("broker.log"), () -> admin.describeCluster().nodes().get());
  }

  public String address() {
    return address;
  }

  public Duration cpu() {
    return process.cpu();
  }

  public void create(String topic, int partitions) throws ExecutionException, InterruptedException {
    admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
  }

  /** A transactional producer of large batches in LZ4. */
  public Producer<byte[], byte[]> producer() {
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            address,
            "transactional.id",
            "benchmark",
            "transaction.timeout.ms",
            600_000,
            "compression.type",
            "lz4",
            "batch.size",
            256 << 10,
            "linger.ms",
            50);
    var producer =
        new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
    return producer;
  }

  @Override
  public void close() {
    admin.close();
    process.close();
  }
}
