package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways to deploy other than the shared cluster's. */
@Timeout(300)
class RolesTest {
  @TempDir Path scratch;

  @Test
  void aDoorWithNoDmsUsesAServiceThatIsAloneAndTellsWhenThatIsGone() throws Exception {
    Path data = scratch.resolve("data");
    Outcome.of("load", "events", Fixtures.EVENTS, "--schema", Fixtures.SCHEMA, "--data", data);
    Outcome.with(Map.of(), "secret", "user", "add", "ana", "--data", data);
    Path token =
        Files.writeString(
            scratch.resolve("token"), Outcome.of("user", "token", "ana", "--data", data).out());

    try (Service alone = start(data, true, "HD_PROXY_PORT", "0", "HD_WRITES_PORT", "0");
        Service door =
            start(
                scratch.resolve("door"),
                false,
                "HD_PROXY_ENDPOINT",
                alone.roleAddresses().get(Ports.PROXY),
                "HD_DMS_CA_FILE",
                data.resolve("hdstore.authority.pem").toString(),
                "HD_PROXY_TOKEN_FILE",
                token.toString(),
                "FERMIHDI_DATA_RETURN_PORT",
                "0")) {
      Web api = web(door, Door.HTTP);
      Web health = web(door, Door.HEALTH);
      api.post("/v1/datasets/events/records", Fixtures.rows(3), "Content-Type", "text/csv");
      assertThat(api.count("events")).isEqualTo(7);
      assertThat(health.get("/health").body())
          .contains("\"proxy\":\"connected\"", "\"schema_source\":\"proxy\"");

      alone.close();

      assertThat(Web.assertError(api.query("FROM events"), 502, "upstream_unavailable"))
          .contains("the proxy at 127.0.0.1");
      await().until(() -> health.get("/health").body().contains("proxy_unreachable"));
    }
    assertThat(
            Outcome.of("sql", "SELECT count(*) n FROM events", "--format=csv", "--data", data)
                .out())
        .isEqualTo("n\n7\n");
  }

  @Test
  void aDoorThatNamesItsCallersToTheProxyLetsNobodyPickAName() throws Exception {
    Authority authority = Authority.create(Instant.now());
    KeyPair keys = Authority.newKeys();
    var issued =
        authority.issue(
            new Peer("door", "door", Set.of(Role.SQL), ""),
            "127.0.0.1",
            keys.getPublic(),
            Instant.now(),
            Duration.ofDays(1));
    Path folder = scratch.resolve("door");

    try (Service door =
        start(
            folder,
            false,
            "HD_PROXY_ENDPOINT",
            "https://127.0.0.1:1",
            "HD_DMS_CA_FILE",
            file("authority", Pem.of(authority.certificate())),
            "HD_DMS_CLIENT_CERT_FILE",
            file("certificate", Pem.of(issued)),
            "HD_DMS_CLIENT_KEY_FILE",
            file("key", Pem.of(keys.getPrivate())),
            "FERMIHDI_DATA_RETURN_PORT",
            "0")) {
      Web api = web(door, Door.HTTP);
      assertThat(door.notices()).singleElement().asString().contains("hdstore user add");
      String root = "Basic " + Base64.getEncoder().encodeToString("root:".getBytes(UTF_8));
      Web.assertError(api.get("/v1/datasets", "Authorization", root), 401, "unauthenticated");

      String token = Outcome.of("user", "token", "ann", "--data", folder).out().strip();
      Web.assertError(
          api.get("/v1/datasets", "Authorization", "Bearer " + token), 502, "upstream_unavailable");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--roles storage | HD_DMS_ENDPOINT",
        "--roles dms,cook | \"cook\" is not a role",
        "--roles dms,client | an SDK program",
        "--roles dms --collect | --collect needs the role sql",
        "--roles dms,sql --sdk | needs the role proxy"
      })
  void rolesThatCannotWorkAreRefused(String options, String words) {
    Outcome outcome = Outcome.of((Object[]) ("serve --data " + scratch + " " + options).split(" "));

    assertThat(outcome.status()).isPositive();
    assertThat(outcome.err()).contains(words);
  }

  @Test
  void theDemosMembersEndAndCleanUpEvenIfItIsKilled() throws Exception {
    List<ProcessHandle> members;
    try (Program demo =
        Program.start(
            scratch,
            Fixtures.freePorts("HD_WARM_UP_ENABLED", "false"),
            "demo",
            "--cluster",
            "--rows",
            20_000)) {
      assertThat(new Web(demo.ready().url(Door.HTTP)).count("ipflow")).isEqualTo(20_000);
      members =
          Pattern.compile("process (\\d+)")
              .matcher(demo.out())
              .results()
              .map(found -> ProcessHandle.of(Long.parseLong(found.group(1))).orElseThrow())
              .toList();
      assertThat(members).hasSizeGreaterThanOrEqualTo(6);
    }

    // A process that has ended but has not been reaped has no command.
    await().until(() -> members.stream().allMatch(member -> member.info().command().isEmpty()));
    assertThat(scratch.toFile().list()).noneMatch(name -> name.startsWith("hdstore-demo"));
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(scratch.resolve(name), text).toString();
  }

  private static Service start(Path folder, boolean sdk, String... namesAndValues)
      throws IOException {
    Settings settings = Settings.of(Fixtures.freePorts(namesAndValues));
    Service service =
        new Service(
            folder, settings, Casting.of(folder, settings.cluster(), Optional.empty(), sdk));
    service.listen(settings.bindings(), Service.TakenPort.FAIL);
    return service;
  }

  private static Web web(Service service, Door door) {
    return new Web(
        service.endpoints().stream().filter(each -> each.door() == door).findFirst().get().url());
  }
}
