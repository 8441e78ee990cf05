package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** Runs other people's programs against the PostgreSQL listener. */
record Clients(int port, Path scratch) {
  static final Path FILES = Path.of("src/test/resources/clients").toAbsolutePath();

  /** Debian's packages install for this one, and not for another on the path. */
  private static final String PYTHON = "/usr/bin/python3";

  /** Skips the test, except under CI, where it goes on to fail. */
  static void need(boolean present, String what) {
    assumeTrue(present || "true".equals(System.getenv("CI")), what + " is not installed");
  }

  /** Whether a Docker engine runs. It asks only one that is known to be there. */
  static boolean hasDocker() {
    return (System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock")))
        && DockerClientFactory.instance().isDockerAvailable();
  }

  Program start(Object... command) throws IOException {
    Map<String, String> variables =
        Map.of(
            "PGHOST",
            "127.0.0.1",
            "PGPORT",
            "" + port,
            "PGUSER",
            "ann",
            "PGDATABASE",
            "hd",
            "PGTZ",
            "UTC",
            "PGOPTIONS",
            "",
            "PSQLRC",
            "/dev/null",
            "LC_ALL",
            "C.UTF-8",
            "PYTHONDONTWRITEBYTECODE",
            "1");
    return new Program(List.of(), scratch, variables, command);
  }

  /** What the command prints, when it succeeds. */
  String run(Object... command) throws Exception {
    try (Program program = start(command)) {
      Outcome outcome = program.finish();
      assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
      return outcome.out();
    }
  }

  void needPsql() throws Exception {
    need(succeeds("sh", "-c", "command -v psql"), "psql");
  }

  /** What psql prints for a script, errors among it, with no headers and no alignment. */
  String psql(String script) throws Exception {
    return run("sh", "-c", "psql -At -v VERBOSITY=sqlstate < \"$0\" 2>&1", file(".sql", script));
  }

  String python(String module, Object... arguments) throws Exception {
    need(
        succeeds(
            "sh",
            "-c",
            PYTHON + " -c 'import importlib.util as u; assert u.find_spec(\"" + module + "\")'"),
        module);
    if (module.equals("pyodbc")) {
      need(succeeds("grep", "-qs", "PostgreSQL Unicode", "/etc/odbcinst.ini"), "psqlODBC");
    }
    return run(Stream.concat(Stream.of(PYTHON), Stream.of(arguments)).toArray());
  }

  Path file(String suffix, String text) throws IOException {
    return Files.writeString(Files.createTempFile(scratch, "Example", suffix), text);
  }

  private boolean succeeds(Object... command) throws Exception {
    try (Program program = start(command)) {
      return program.finish().status() == 0;
    }
  }
}
