package io.hdstore.bootstrap;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * One S3Proxy for all tests, behind a {@link FaultyProxy}. It ends with this JVM, and runs in a
 * container where Docker does, and otherwise from its jar.
 */
public final class S3Server {
  private static final Path JAR = Path.of("target/clients/s3proxy-jar-with-dependencies.jar");
  private static final String IMAGE = "andrewgaul/s3proxy:4.1.0";
  private static final String KEY = "test-identity";
  private static final String SECRET = "test-credential";
  private static final String BUCKET = "hdstore";
  private static S3Server shared;

  private final int port = KafkaBroker.freePort();
  private final FaultyProxy proxy = new FaultyProxy(port);

  /** With these the SDK looks for nothing outside this machine, nor in its user's files. */
  private S3Server() throws IOException {
    System.setProperty("aws.disableEc2Metadata", "true");
    System.setProperty("aws.accessKeyId", KEY);
    System.setProperty("aws.secretAccessKey", SECRET);
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.endpointUrlS3", endpoint());
    System.setProperty("aws.configFile", "/dev/null");
    System.setProperty("aws.sharedCredentialsFile", "/dev/null");
    if (Clients.hasDocker()) {
      startContainer();
    } else {
      startJar();
    }
    try (S3Client client = S3Client.create()) {
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(() -> client.createBucket(it -> it.bucket(BUCKET)) != null);
    }
  }

  /** The server, with no faults. */
  public static synchronized S3Server shared() throws IOException {
    if (shared == null) {
      Clients.need(Clients.hasDocker() || Files.exists(JAR), "S3Proxy");
      shared = new S3Server();
    }
    shared.proxy.inject(_ -> FaultyProxy.Fault.NONE);
    return shared;
  }

  FaultyProxy proxy() {
    return proxy;
  }

  public static String newUrl() {
    return "s3://" + BUCKET + "/" + UUID.randomUUID();
  }

  /** What a process of its own needs to reach the server, and nothing else. */
  public Map<String, String> variables(String url) {
    return Map.of(
        "HD_S3_URL",
        url,
        "AWS_EC2_METADATA_DISABLED",
        "true",
        "AWS_ACCESS_KEY_ID",
        KEY,
        "AWS_SECRET_ACCESS_KEY",
        SECRET,
        "AWS_REGION",
        "us-east-1",
        "AWS_ENDPOINT_URL_S3",
        endpoint(),
        "AWS_CONFIG_FILE",
        "/dev/null",
        "AWS_SHARED_CREDENTIALS_FILE",
        "/dev/null");
  }

  private String endpoint() {
    return "http://127.0.0.1:" + proxy.port();
  }

  private void startContainer() {
    GenericContainer<?> container = new GenericContainer<>(IMAGE);
    container.setPortBindings(List.of("127.0.0.1:" + port + ":80"));
    container
        .withEnv(
            Map.of(
                "S3PROXY_IDENTITY", KEY,
                "S3PROXY_CREDENTIAL", SECRET,
                "JCLOUDS_PROVIDER", "transient"))
        .start();
  }

  private void startJar() throws IOException {
    Path folder = Files.createDirectories(Path.of("target/s3proxy")).toAbsolutePath();
    Path settings =
        Files.write(
            folder.resolve("s3proxy.properties"),
            List.of(
                "s3proxy.endpoint=http://127.0.0.1:" + port,
                "s3proxy.authorization=aws-v4",
                "s3proxy.identity=" + KEY,
                "s3proxy.credential=" + SECRET,
                "jclouds.provider=transient"));
    List<String> java =
        Program.java(folder, JAR.toAbsolutePath().toString(), "org.gaul.s3proxy.Main");
    Program server = new Program(java, folder, variables(""), "--properties", settings);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
  }
}
