package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.sdk.connection.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Builds the examples outside the checkout, as a user would, and runs them against services. */
@Timeout(600)
class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../examples");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final String CLASS_PATH = "target/classes:target/dependency/*";
  private static final String TALKERS =
      "ip_src\tsum_bytes\n10.0.0.4\t96000\n10.0.0.3\t72000\n10.0.0.2\t48000\n\n";

  @TempDir Path scratch;

  @Test
  void theyRunAgainstOneServiceAndAgainstACluster() throws Exception {
    Path project = build();
    Path data = scratch.resolve("data");
    String token = Outcome.of("user", "token", "ana", "--data", data).out().strip();
    var ports =
        Fixtures.freePorts(
            "HD_PROXY_PORT", "0", "HD_WRITES_PORT", "0", "HD_WARM_UP_ENABLED", "false");
    try (Program service =
        Program.start(scratch, ports, "serve", "--sdk", "--data", data).ready()) {
      String url =
          service
              .out()
              .lines()
              .filter(line -> line.startsWith(Ports.PROXY))
              .findFirst()
              .orElseThrow()
              .split(" +", -1)[1];
      Path authority = data.resolve("hdstore.authority.pem");
      assertThatThrownBy(
              () -> Connection.toProxy(url).authority(authority).password("ana", "guess").connect())
          .isInstanceOfSatisfying(
              HdException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAUTHENTICATED));
      try (Connection connection =
          Connection.toProxy(url).authority(authority).token(token).connect()) {
        SdkFlows.write(connection);
      }
      var user =
          Map.of("HD_PROXY_URL", url, "HD_AUTHORITY", authority.toString(), "HD_TOKEN", token);

      assertThat(run(project, user, "-Xlog:class+load:file=loaded.txt", "example.ReadFlows"))
          .endsWith("80000 flows, the longest of 119999 ms\n");
      assertThat(Files.readString(project.resolve("loaded.txt")))
          .contains("org.apache.arrow")
          .doesNotContain("org.duckdb", "org.springframework");
      try (var flagless =
          new Program(
              List.of(JAVA, "-XX:TieredStopAtLevel=1", "-cp", CLASS_PATH),
              project,
              user,
              "example.ReadFlows")) {
        assertThat(flagless.finish().err()).contains("needs the JVM flag --add-opens=");
      }
      assertThat(run(project, user, "example.Analyse"))
          .startsWith("192.0.2.1 has 5 neighbours\n")
          .contains("\t[8000,16000]\t0.5527");
      assertThat(run(project, user, "example.Ingest"))
          .contains("records=1000", "false\t10\ntrue\t990");
      assertThat(run(project, user, "example.OwnRoute"))
          .startsWith("ssh_flows\n40000\n")
          .contains("\"outcome\":\"complete\"");
    }

    SharedCluster cluster = SharedCluster.empty();
    String dms = cluster.member("front").url(Ports.DMS).toString();
    Supplier<String> tokens = () -> cluster.joining("program", Role.CLIENT).get("HD_DMS_TOKEN");
    try (Connection connection = Connection.direct(dms).registrationToken(tokens.get()).connect()) {
      SdkFlows.write(connection);
    }
    var member = Map.of("HD_DMS_URL", dms, "HD_REGISTRATION_TOKEN", tokens.get());
    assertThat(run(project, member, "example.TopTalkers")).isEqualTo(TALKERS.repeat(3));
  }

  @Test
  void theManualsCodeIsTheirs() throws IOException {
    StringBuilder sources = new StringBuilder();
    try (Stream<Path> files = Files.list(EXAMPLES.resolve("src/main/java/example"))) {
      for (Path file : files.toList()) {
        sources.append(Files.readString(file).replaceAll("\\s", ""));
      }
    }
    assertThat(
            Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(Path.of("../docs/sdk.md")))
                .results()
                .map(block -> block.group(1)))
        .isNotEmpty()
        .filteredOn(code -> sources.indexOf(code.replaceAll("\\s", "")) < 0)
        .isEmpty();
  }

  private Path build() throws Exception {
    Path project = Files.createDirectory(scratch.resolve("examples"));
    Clients.need(TemporaryRepository.isBuilt(), "The SDK's build");
    try (var probe = new Program(List.of("sh", "-c", "command -v mvn"), project, Map.of())) {
      Clients.need(probe.finish().status() == 0, "Maven");
    }
    for (String name : List.of("pom.xml", "jvm.flags", "src")) {
      FileSystemUtils.copyRecursively(EXAMPLES.resolve(name), project.resolve(name));
    }
    Path repository = TemporaryRepository.create(scratch.resolve("repository"));
    var jdk = Map.of("JAVA_HOME", System.getProperty("java.home"));
    try (var maven =
        new Program(
            List.of("mvn", "-B", "-q"),
            project,
            jdk,
            "-Dmaven.repo.local=" + repository,
            "compile")) {
      Outcome built = maven.finish();
      assertThat(built.status()).as(built.out() + built.err()).isZero();
    } finally {
      TemporaryRepository.unlink(repository);
    }
    return project;
  }

  /** What an example prints. With the flags in its file it must warn of nothing. */
  private static String run(Path project, Map<String, String> settings, Object... words)
      throws Exception {
    var command =
        List.of(
            JAVA,
            "@jvm.flags",
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + project,
            "-cp",
            CLASS_PATH);
    try (var example = new Program(command, project, settings, words)) {
      Outcome outcome = example.finish();
      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.status()).isZero();
      return outcome.out();
    }
  }
}
