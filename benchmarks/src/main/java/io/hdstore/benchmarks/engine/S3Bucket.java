package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** S3Proxy on a folder and a loopback port, and hdstore with its data there. */
public final class S3Bucket implements AutoCloseable {
  /** What the server adds to each read and write, as a store in the same region takes. */
  public static final int LATENCY_MILLIS = 20;

  private static final String NAME = "flows";

  private final Hdstore hdstore;
  private final Workload workload;
  private final Map<String, String> settings;
  private final ServerProcess process;

  public S3Bucket(Hdstore hdstore, Workload workload, Path folder)
      throws IOException, InterruptedException {
    this.hdstore = hdstore;
    this.workload = workload;
    String endpoint =
        "http://" + ServerProcess.LOOPBACK + ":" + ServerProcess.freePorts(1).getFirst();
    // With all of these the AWS SDK looks for nothing outside this machine.
    settings =
        Map.of(
            "HD_S3_URL", "s3://" + NAME + "/node",
            "HD_WARM_UP_ENABLED", "false",
            "AWS_ENDPOINT_URL_S3", endpoint,
            "AWS_REGION", "us-east-1",
            "AWS_ACCESS_KEY_ID", "benchmark",
            "AWS_SECRET_ACCESS_KEY", "benchmark",
            "AWS_EC2_METADATA_DISABLED", "true",
            "AWS_CONFIG_FILE", "/dev/null",
            "AWS_SHARED_CREDENTIALS_FILE", "/dev/null");
    Files.createDirectories(folder.resolve("objects").resolve(NAME));
    Path properties =
        Files.write(
            folder.resolve("s3proxy.properties"),
            List.of(
                "s3proxy.endpoint=" + endpoint,
                "s3proxy.authorization=aws-v4",
                "s3proxy.identity=benchmark",
                "s3proxy.credential=benchmark",
                "s3proxy.latency-blobstore.*.latency=" + LATENCY_MILLIS,
                "jclouds.provider=filesystem",
                "jclouds.filesystem.basedir=" + folder.resolve("objects")));
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-jar",
            Path.of(
                    System.getProperty("checkout", "."),
                    "benchmarks/target/servers/s3proxy-jar-with-dependencies.jar")
                .toString(),
            "--properties",
            properties.toString());
    java.environment().putAll(settings);
    process =
        new ServerProcess(
            java,
            workload.folder().resolve("s3proxy.log"),
            () -> text(URI.create(endpoint + "/healthz")));
  }

  public void rebuild(Path data) throws IOException, InterruptedException {
    hdstore.run(settings, "rebuild", "--data", data);
  }

  public Node serve(Path data, long cacheMegabytes) throws IOException, InterruptedException {
    return new Node(
        hdstore.serve(
            workload,
            data,
            serve -> {
              serve.environment().putAll(settings);
              serve.environment().put("HD_S3_CACHE_MB", Long.toString(cacheMegabytes));
            }));
  }

  @Override
  public void close() {
    process.close();
  }

  /** A service on a folder that has this bucket. */
  public static final class Node implements AutoCloseable {
    private final Hdstore.Server server;

    private Node(Hdstore.Server server) {
      this.server = server;
    }

    public Connection connect() throws SQLException {
      return server.connect();
    }

    public double metric(String name) throws IOException {
      return text(server.metrics())
          .lines()
          .filter(line -> line.startsWith(name + " "))
          .mapToDouble(line -> Double.parseDouble(line.substring(name.length() + 1)))
          .findFirst()
          .orElseThrow();
    }

    @Override
    public void close() {
      server.close();
    }
  }

  private static String text(URI url) throws IOException {
    try (InputStream in = url.toURL().openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
