package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.FaultyProxy.Fault;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The commands and the service on a folder that has a bucket, with a real S3 server. */
@Timeout(300)
class BucketTest {
  private static final String SUM = "SELECT count(*) AS n, sum(bytes) AS b FROM events";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final String url = S3Server.newUrl();
  @TempDir Path scratch;
  private S3Server server;

  @BeforeEach
  void startServer() throws IOException {
    server = S3Server.shared();
  }

  @Test
  void aSmallWriteOutlivesAnOutageAKillAndTheDisk() throws Exception {
    Map<String, String> variables = Fixtures.freePorts("HD_S3_UPLOAD_INTERVAL_MS", "50");
    variables.putAll(server.variables(url));
    try (Program service = Program.start(scratch, variables, "serve", "--data", folder("lost"))) {
      Web health = new Web(service.ready().url(Door.HEALTH));
      Web api = new Web(service.url(Door.HTTP));
      createDataset(api);
      await().atMost(PATIENCE).until(() -> health.metric("hdstore_bucket_lag_seconds") == 0);
      server.proxy().inject(_ -> Fault.UNAVAILABLE);
      assertThat(List.of(post(api, 10), post(api, 3))).containsOnly(200);
      JsonNode behind = Web.json(health.get("/health"));
      assertThat(behind.path("upload_lag_seconds").asDouble()).isPositive();
      assertThat(behind.path("upload_pending_bytes").asLong()).isPositive();

      server.proxy().inject(_ -> Fault.NONE);
      await().atMost(PATIENCE).until(() -> health.metric("hdstore_bucket_lag_seconds") == 0);
    }
    FileSystemUtils.deleteRecursively(folder("lost"));

    Files.createDirectory(folder("new"));
    assertThat(run("new", "sql", SUM).err()).contains("belongs to another data folder");
    assertThat(run("new", "rebuild").err()).contains("has not stopped cleanly");
    assertThat(run("new", "sql", SUM, "--format", "csv").out()).isEqualTo("n,b\n13,48\n");
  }

  @Test
  void commandsWorkOnColdDataThroughABadNetwork() throws Exception {
    Path file = Files.writeString(scratch.resolve("plain.csv"), Fixtures.rows(40_000));
    Outcome.of("load", "events", file, "--schema", Fixtures.SCHEMA, "--data", folder("old"));
    List<Fault> faults =
        List.of(Fault.UNAVAILABLE, Fault.LOST_ANSWER, Fault.CUT_BODY, Fault.CORRUPT_BODY);
    Map<String, AtomicInteger> seen = new ConcurrentHashMap<>();
    server
        .proxy()
        .inject(
            head -> {
              String line = head.lines().findFirst().orElseThrow();
              int attempt = seen.computeIfAbsent(line, _ -> new AtomicInteger()).getAndIncrement();
              return attempt < faults.size() ? faults.get(faults.size() - 1 - attempt) : Fault.NONE;
            });

    assertThat(run("old", "sql", SUM + " WHERE timestamp > 0", "--format", "csv"))
        .isEqualTo(new Outcome(0, "n,b\n40000,799980000\n", ""));
    assertThat(run("new", "rebuild").status()).isZero();
    assertThat(run("old", "drop", "events", "--yes").err()).contains("no longer owns");
    assertThat(Outcome.of("sql", SUM, "--data", folder("new")).err()).contains("HD_S3_URL=" + url);
    assertThat(run("new", "export", "events", folder("parquet")).out()).contains("40,000");
    assertThat(folder("new/cache")).isNotEmptyDirectory();
    assertThat(run("new", "delete", "events", "--from", 1_700_000_100, "--yes").status()).isZero();
    assertThat(folder("new/cache")).isEmptyDirectory();
    assertThat(run("newer", "rebuild").status()).isZero();
    assertThat(run("newer", "verify").out()).contains("are sound");
    assertThat(run("newer", "backup", folder("backup")).status()).isZero();

    Outcome.of("restore", folder("backup"), "--data", folder("plain"));
    assertThat(Outcome.of("sql", SUM, "--format", "csv", "--data", folder("plain")).out())
        .isEqualTo("n,b\n100,4950\n");
  }

  @Test
  void aRebuiltStorageNodeIsTheSameMember() throws Exception {
    try (Service front = member("front", "dms,proxy,controller,sql", Map.of())) {
      Web api = new Web(front.endpoints().getFirst().url());
      String token =
          Outcome.of("dms", "token", "--roles", "storage", "--data", folder("front")).out();
      Map<String, String> joining =
          Map.of(
              "HD_S3_URL",
              url,
              ClusterSettings.DMS_ENDPOINT,
              front.roleAddresses().get(Ports.DMS),
              ClusterSettings.TOKEN,
              token.strip());
      try (Service _ = member("node", "storage", joining)) {
        createDataset(api);
        await().atMost(PATIENCE).until(() -> post(api, 10) == 200);
      }
      FileSystemUtils.deleteRecursively(folder("node"));
      assertThat(run("node", "rebuild").status()).isZero();

      try (Service _ = member("node", null, Map.of("HD_S3_URL", url))) {
        await().atMost(PATIENCE).until(() -> api.query(SUM).statusCode() == 200);
        assertThat(api.lines(SUM)).containsExactly("10,45");
      }
    }
  }

  @Test
  void aBucketThatIsMissingOrEmptyIsNamed() {
    assertThat(
            Outcome.with(Map.of("HD_S3_URL", "s3://none/x"), "", "datasets", "--data", scratch)
                .err())
        .contains("s3://none/x/", "NoSuchBucket");
    assertThat(run("new", "rebuild").err()).contains(url, "no finished upload");
    assertThat(run("new", "datasets").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"bucket/prefix", "s3://", "s3://bucket//x", "s3://bucket/../x", "s3://bucket/a b"})
  void aMalformedUrlIsRefused(String text) {
    assertThat(Outcome.with(Map.of("HD_S3_URL", text), "", "datasets", "--data", scratch).err())
        .contains("HD_S3_URL", "s3://BUCKET/PREFIX");
  }

  @Test
  void withNoBucketNoClassOfTheSdkLoads() throws Exception {
    Path log = scratch.resolve("classes.txt");
    Map<String, String> variables = new HashMap<>(server.variables(""));
    variables.put("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + log);
    try (Program command =
        Program.start(
            scratch, variables, "datasets", "--data", Files.createDirectory(folder("plain")))) {
      assertThat(command.finish().status()).isZero();
    }
    assertThat(Files.readString(log)).contains("FolderStore").doesNotContain("software.amazon");
  }

  private Service member(String name, String roles, Map<String, String> more) throws IOException {
    Map<String, String> variables = Fixtures.freePorts(ReturnRoute.PORT, "0");
    Stream.of(Port.values()).forEach(port -> variables.put(port.variable(), "0"));
    variables.putAll(more);
    Settings settings = Settings.of(variables);
    Casting casting =
        Casting.of(folder(name), settings.cluster(), Optional.ofNullable(roles), false);
    Service service = new Service(folder(name), settings, casting);
    service.listen(
        settings.bindings().stream()
            .filter(each -> casting.has(Role.SQL) && each.door() == Door.HTTP)
            .toList(),
        Service.TakenPort.FAIL);
    return service;
  }

  private static int post(Web api, int rows) throws Exception {
    return api.post("/v1/datasets/events/records", Fixtures.rows(rows), "Content-Type", "text/csv")
        .statusCode();
  }

  private static void createDataset(Web api) throws Exception {
    assertThat(api.post("/v1/datasets", Files.readString(Fixtures.SCHEMA)).statusCode())
        .isEqualTo(201);
  }

  private Outcome run(String name, Object... words) {
    Object[] all = Stream.concat(Stream.of(words), Stream.of("--data", folder(name))).toArray();
    return Outcome.with(Map.of("HD_S3_URL", url), "", all);
  }

  private Path folder(String name) {
    return scratch.resolve(name);
  }
}
