package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code hdstore serve} in a process of its own, with default settings on free ports.
 *
 * @param javaOptions added to {@code JAVA_OPTS}
 */
public record Hdstore(Path launcher, String javaOptions) implements Engine {
  @Override
  public String name() {
    return HDSTORE;
  }

  /** Runs a command that does nothing. The launcher first builds the program if that is stale. */
  public void startAndExit() throws IOException, InterruptedException {
    run(command("--help"));
  }

  @Override
  public Instance start(Workload workload, Path data) throws IOException, InterruptedException {
    return new Server(workload, data, false, _ -> {});
  }

  /** A server that also collects flows, of any age. */
  public interface Collecting extends FlowCollector {
    Connection connect() throws SQLException;
  }

  public Collecting collect(Workload workload, Path data) throws IOException, InterruptedException {
    return new Server(workload, data, true, _ -> {});
  }

  /** A server that also reads Kafka. */
  public interface Consuming extends Collecting {
    void create(String schema) throws IOException, InterruptedException;
  }

  public Consuming consume(Workload workload, Path data, Map<String, String> settings)
      throws IOException, InterruptedException {
    return serve(workload, data, serve -> serve.environment().putAll(settings));
  }

  /** A server that SDK programs can reach, and a connection to it. */
  public IngestTarget ingest(Workload workload, Path data)
      throws IOException, InterruptedException {
    int port = ServerProcess.freePorts(1).getFirst();
    Server server = new Server(workload, data, false, sdkOn(port));
    return SdkIngest.connect(server, server::cpu, port, data, workload);
  }

  /** A server that collects flows and has every door open. */
  public OpenServer open(Workload workload, Path data) throws IOException, InterruptedException {
    int port = ServerProcess.freePorts(1).getFirst();
    Server server = new Server(workload, data, true, sdkOn(port));
    return new OpenServer(
        server,
        server.process.pid(),
        data,
        server.postgresAddress,
        server.httpAddress,
        server.flightAddress,
        server.metrics(),
        port);
  }

  private static Consumer<ProcessBuilder> sdkOn(int port) {
    return serve -> {
      serve.command().add("--sdk");
      serve.environment().put("HD_PROXY_PORT", Integer.toString(port));
      serve.environment().put("HD_WRITES_PORT", "0");
    };
  }

  /** Loads the file into the folder, or through the service that runs on it. */
  public void load(Workload workload, Path file, Path data)
      throws IOException, InterruptedException {
    run(
        command(
            "load", workload.dataset().id(), file, "--schema", workload.schema(), "--data", data));
  }

  /** A server for files that bring their own schema. */
  public interface Loading extends Instance {
    void load(String dataset, Path files) throws IOException, InterruptedException;

    Duration cpu();
  }

  public Loading loading(Workload workload, Path data) throws IOException, InterruptedException {
    return new Server(workload, data, false, _ -> {});
  }

  /** Runs the statement through the service, in a process of its own. */
  public void sql(String statement, URI service) throws IOException, InterruptedException {
    run(command("sql", statement, "--url", service));
  }

  /** Exports the dataset through the service. */
  public void export(Workload workload, Path folder, URI service)
      throws IOException, InterruptedException {
    run(command("export", workload.dataset().id(), folder, "--url", service));
  }

  Server serve(Workload workload, Path data, Consumer<ProcessBuilder> adjust)
      throws IOException, InterruptedException {
    return new Server(workload, data, false, adjust);
  }

  void run(Map<String, String> settings, Object... arguments)
      throws IOException, InterruptedException {
    ProcessBuilder command = command(arguments);
    command.environment().putAll(settings);
    run(command);
  }

  private ProcessBuilder command(Object... arguments) {
    ProcessBuilder builder = new ProcessBuilder(launcher.toString());
    Arrays.stream(arguments).map(Object::toString).forEach(builder.command()::add);
    builder.environment().merge("JAVA_OPTS", javaOptions, (given, added) -> given + " " + added);
    return builder;
  }

  private static void run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command.command()) + " failed:\n" + output);
    }
  }

  final class Server implements HttpInstance, Consuming, Loading {
    private final Workload workload;
    private final Path data;
    private final String postgresAddress;
    private final String httpAddress;
    private final String flightAddress;
    private final String healthAddress;
    private final HttpClient http =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final int collectorPort = ServerProcess.freePorts(1).getFirst();
    private final ServerProcess process;

    Server(Workload workload, Path data, boolean collects, Consumer<ProcessBuilder> adjust)
        throws IOException, InterruptedException {
      this.workload = workload;
      this.data = data;
      List<String> addresses =
          ServerProcess.freePorts(4).stream()
              .map(port -> ServerProcess.LOOPBACK + ":" + port)
              .toList();
      postgresAddress = addresses.get(0);
      httpAddress = addresses.get(1);
      healthAddress = addresses.get(2);
      flightAddress = addresses.get(3);
      ProcessBuilder serve = command("serve", "--data", data);
      serve.environment().put("HD_SQL_PGWIRE_ADDRESS", postgresAddress);
      serve.environment().put("HD_SQL_HTTP_ADDRESS", httpAddress);
      serve.environment().put("HD_SQL_HEALTH_ADDRESS", healthAddress);
      serve.environment().put("HD_SQL_FLIGHTSQL_ADDRESS", flightAddress);
      if (collects) {
        serve.command().add("--collect");
        serve.environment().put("HD_COLLECT_ADDRESSES", ":" + collectorPort);
        serve.environment().put("HD_COLLECT_MAX_AGE_DAYS", "36500");
      }
      adjust.accept(serve);
      URI health = URI.create("http://" + healthAddress + "/health");
      process =
          new ServerProcess(
              serve,
              workload.folder().resolve(data.getFileName() + ".log"),
              () -> fetch(HttpRequest.newBuilder(health)));
    }

    @Override
    public Connection connect() throws SQLException {
      return DriverManager.getConnection(
          "jdbc:postgresql://" + postgresAddress + "/hd?sslmode=disable", "benchmark", "");
    }

    @Override
    public void load(Path file) throws IOException, InterruptedException {
      Hdstore.this.load(workload, file, data);
    }

    @Override
    public void create(String schema) throws IOException, InterruptedException {
      fetch(
          HttpRequest.newBuilder(uri("/v1/datasets"))
              .POST(HttpRequest.BodyPublishers.ofString(schema)));
    }

    @Override
    public void load(String dataset, Path files) throws IOException, InterruptedException {
      run(command("load", dataset, files, "--data", data));
    }

    @Override
    public void append(Path file) throws IOException, InterruptedException {
      fetch(
          HttpRequest.newBuilder(uri("/v1/datasets/" + workload.dataset().id() + "/records"))
              .header("Content-Type", "application/vnd.apache.parquet")
              .POST(HttpRequest.BodyPublishers.ofFile(file)));
    }

    @Override
    public ArrowReader export(String sql, BufferAllocator allocator) throws IOException {
      // The JDK's newer client needs more processor time for a large body than the server does.
      HttpURLConnection call = (HttpURLConnection) uri("/v1/query").toURL().openConnection();
      call.setRequestProperty("Content-Type", "application/json");
      call.setRequestProperty("Accept", "application/vnd.apache.arrow.stream");
      call.setDoOutput(true);
      JsonMapper.shared().writeValue(call.getOutputStream(), Map.of("sql", sql));
      return new ArrowStreamReader(new StreamChannel(call.getInputStream()), allocator);
    }

    @Override
    public URI url() {
      return uri("/");
    }

    @Override
    public FlightSqlClient flight(BufferAllocator allocator) {
      Location location = new Location(URI.create("grpc://" + flightAddress));
      return new FlightSqlClient(FlightClient.builder(allocator, location).build());
    }

    @Override
    public Connection connectByFlight() throws SQLException {
      return DriverManager.getConnection(
          "jdbc:arrow-flight-sql://" + flightAddress + "?useEncryption=false");
    }

    @Override
    public int port() {
      return collectorPort;
    }

    @Override
    public Duration cpu() {
      return process.cpu();
    }

    @Override
    public long storedFlows() throws SQLException {
      try (Connection connection = connect();
          Statement statement = connection.createStatement();
          ResultSet count = statement.executeQuery("SELECT count(*) FROM ipflow")) {
        return count.next() ? count.getLong(1) : 0;
      }
    }

    @Override
    public void close() {
      http.shutdownNow();
      process.close();
    }

    URI metrics() {
      return URI.create("http://" + healthAddress + "/metrics");
    }

    private URI uri(String path) {
      return URI.create("http://" + httpAddress + path);
    }

    private byte[] fetch(HttpRequest.Builder request) throws IOException, InterruptedException {
      HttpResponse<byte[]> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      if (response.statusCode() / 100 != 2) {
        throw new IOException(
            response + ": " + new String(response.body(), StandardCharsets.UTF_8));
      }
      return response.body();
    }
  }
}
