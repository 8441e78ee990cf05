package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.Disk;
import io.hdstore.benchmarks.workload.SqlFile;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** QuestDB in a process of its own, with PostgreSQL wire on loopback as its only listener. */
public final class QuestDb implements Engine {
  private static final List<String> SWITCHED_OFF =
      List.of("TELEMETRY", "HTTP", "HTTP_MIN", "LINE_TCP", "LINE_UDP");

  @Override
  public String name() {
    return QUESTDB;
  }

  @Override
  public Instance start(Workload workload, Path data) throws IOException, InterruptedException {
    return start(workload, data, Map.of());
  }

  /**
   * A server that also takes the line protocol over HTTP.
   *
   * @param sync whether it syncs each commit, which by default it does not
   */
  public static IngestTarget ingest(Workload workload, Path data, boolean sync)
      throws IOException, InterruptedException {
    String address = ServerProcess.LOOPBACK + ":" + ServerProcess.freePorts(1).getFirst();
    Server server =
        start(
            workload,
            data,
            Map.of(
                "QDB_HTTP_ENABLED",
                "true",
                "QDB_HTTP_NET_BIND_TO",
                address,
                "QDB_CAIRO_COMMIT_MODE",
                sync ? "sync" : "nosync"));
    String ddl = workload.dataset().sections("questdb.sql").getFirst().sql();
    return new LineIngest(server, server.process()::cpu, address, ddl);
  }

  private static Server start(Workload workload, Path data, Map<String, String> more)
      throws IOException, InterruptedException {
    String address = ServerProcess.LOOPBACK + ":" + ServerProcess.freePorts(1).getFirst();
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseParallelGC",
            "--sun-misc-unsafe-memory-access=allow",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            "io.questdb.ServerMain",
            "-d",
            data.toString());
    Map<String, String> settings = builder.environment();
    SWITCHED_OFF.forEach(feature -> settings.put("QDB_" + feature + "_ENABLED", "false"));
    settings.put("QDB_PG_NET_BIND_TO", address);
    settings.put("QDB_CAIRO_SQL_COPY_ROOT", workload.folder().toString());
    settings.put("QDB_QUERY_TIMEOUT", "1h");
    settings.putAll(more);
    String url = "jdbc:postgresql://" + address + "/qdb?sslmode=disable&user=admin&password=quest";
    ServerProcess process =
        new ServerProcess(
            builder,
            workload.folder().resolve("questdb.log"),
            () -> {
              DriverManager.getConnection(url).close();
              return url;
            });
    return new Server(process, url, workload, data);
  }

  private record Server(ServerProcess process, String url, Workload workload, Path data)
      implements Instance {
    @Override
    public Connection connect() throws SQLException {
      return DriverManager.getConnection(url);
    }

    @Override
    public void load(Path file) throws SQLException, IOException {
      try (Connection connection = connect();
          Statement statement = connection.createStatement()) {
        for (SqlFile.Section step : workload.dataset().sections("questdb.sql")) {
          statement.execute(
              SqlFile.fill(step.sql(), _ -> workload.converted(QUESTDB, file).getFileName()));
        }
      }
      // Its commits do not sync by default, and one sync at the end is its cheapest way to be
      // durable.
      Disk.sync(data.resolve("db"));
    }

    @Override
    public void append(Path file) throws SQLException, IOException {
      load(file);
    }

    @Override
    public void close() throws IOException {
      process.close();
      // It unpacks its web console here, which is no part of the data.
      FileUtils.deleteDirectory(data.resolve("public").toFile());
    }
  }
}
