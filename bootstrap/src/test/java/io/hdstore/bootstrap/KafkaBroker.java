package io.hdstore.bootstrap;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.util.FileSystemUtils;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.Transferable;

/**
 * One real broker for all tests, which ends with this JVM. It runs in a container where Docker is
 * installed, and otherwise from the jars of test-servers-kafka.
 */
final class KafkaBroker {
  static final String USER = "reader";
  static final String PASSWORD = "correct-horse-battery";

  private static final Path MODULE = Path.of("../test-servers-kafka").toAbsolutePath();
  private static final String IMAGE = "apache/kafka:4.4.0";
  private static KafkaBroker shared;

  private final Path folder = Files.createTempDirectory("hdstore-kafka-");
  private final Certificate certificate = Certificate.in(folder, "EC");
  private final int port = freePort();
  private final int securePort = freePort();
  private final Admin admin;
  private final Producer<byte[], byte[]> producer;

  /** Held so that its standard input stays open. */
  private Process process;

  private KafkaBroker() throws Exception {
    if (Clients.hasDocker()) {
      startContainer();
    } else {
      startJars();
    }
    admin = Admin.create(Map.of("bootstrap.servers", address()));
    admin.describeCluster().nodes().get();
    producer = producer(Map.of());
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
  }

  static synchronized KafkaBroker shared() throws Exception {
    if (shared == null) {
      shared = new KafkaBroker();
    }
    return shared;
  }

  String address() {
    return "127.0.0.1:" + port;
  }

  /** Asks for TLS and a password. */
  String secureAddress() {
    return "127.0.0.1:" + securePort;
  }

  Path certificate() {
    return certificate.file();
  }

  Admin admin() {
    return admin;
  }

  Producer<byte[], byte[]> producer() {
    return producer;
  }

  Producer<byte[], byte[]> producer(Map<String, Object> more) {
    Map<String, Object> properties = new HashMap<>(more);
    properties.put("bootstrap.servers", address());
    properties.put("max.request.size", 32 << 20);
    properties.put("retry.backoff.ms", 10);
    // Otherwise a new topic may lose the first batch (KAFKA-15591).
    properties.put("max.in.flight.requests.per.connection", 1);
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  void create(String topic, int partitions, Map<String, String> configs) throws Exception {
    admin
        .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(configs)))
        .all()
        .get();
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private void startContainer() throws IOException {
    String script =
        "cd /opt/kafka/bin && ./kafka-storage.sh format -t $(./kafka-storage.sh random-uuid) -c"
            + " /tmp/broker.properties && exec ./kafka-server-start.sh /tmp/broker.properties";
    GenericContainer<?> container = new GenericContainer<>(IMAGE);
    container.setPortBindings(
        Stream.of(port, securePort).map(each -> "127.0.0.1:" + each + ":" + each).toList());
    container
        .withCopyToContainer(
            Transferable.of(properties("0.0.0.0", "/tmp/logs")), "/tmp/broker.properties")
        .withCommand("sh", "-c", script)
        .waitingFor(Wait.forLogMessage(".*Kafka Server started.*", 1))
        .start();
  }

  private void startJars() throws IOException {
    Path jars = MODULE.resolve("target/classpath");
    Clients.need(Files.exists(jars), "The module test-servers-kafka");
    Path file =
        Files.writeString(
            folder.resolve("broker.properties"),
            properties("127.0.0.1", folder.resolve("logs").toString()));
    String classPath =
        MODULE.resolve("target/classes") + File.pathSeparator + Files.readString(jars);
    var builder =
        new ProcessBuilder(
            new ArrayList<>(
                Program.java(folder, classPath, "io.hdstore.testservers.kafka.Broker")));
    builder.command().add(file.toString());
    process =
        builder
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("broker.log").toFile())
            .start();
  }

  private String properties(String host, String logs) throws IOException {
    int controller = freePort();
    return Files.readString(MODULE.resolve("broker.properties"))
        + String.join(
            "\n",
            "log.dirs=" + logs,
            "controller.quorum.voters=1@127.0.0.1:" + controller,
            "listeners=PLAINTEXT://%s:%d,SASL_SSL://%s:%d,CONTROLLER://127.0.0.1:%d"
                .formatted(host, port, host, securePort, controller),
            "advertised.listeners=PLAINTEXT://%s,SASL_SSL://%s"
                .formatted(address(), secureAddress()),
            "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms=PLAIN",
            "listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=\"%s\";"
                .formatted(USER, PASSWORD),
            "ssl.keystore.type=PEM",
            "ssl.keystore.key=" + Files.readString(certificate.key()).replace("\n", " "),
            "ssl.keystore.certificate.chain="
                + Files.readString(certificate.file()).replace("\n", " "));
  }

  private void remove() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
    FileSystemUtils.deleteRecursively(folder.toFile());
  }
}
