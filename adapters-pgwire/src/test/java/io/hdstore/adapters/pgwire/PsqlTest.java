package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hdstore.domain.schema.SqlType;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PsqlTest extends ServerFixture {
  @BeforeEach
  void needsPsql() {
    boolean installed =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "psql")));
    assumeTrue(installed || "true".equals(System.getenv("CI")), "psql is not installed");
  }

  private String psql(String script, Map<String, String> environment) throws Exception {
    String url = "postgresql://ann@127.0.0.1:" + server.port() + "/hd";
    ProcessBuilder command = new ProcessBuilder("psql", "-XAtw", url, "-c", script);
    command.environment().keySet().removeIf(name -> name.startsWith("PG"));
    command.environment().put("LC_ALL", "C");
    command.environment().putAll(environment);
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return output + "exit " + process.waitFor();
  }

  @Test
  void showsRowsNoticesAndErrors() throws Exception {
    assertThat(psql("count 2 noisily", Map.of()))
        .isEqualTo("NOTICE:  It read everything\n0\n1\nexit 0");
    assertThat(psql("flows", Map.of())).isEqualTo("ERROR:  No dataset flows\nexit 1");
  }

  @Test
  void showsTimesInItsZone() throws Exception {
    sql.valueType = SqlType.of(SqlType.Name.TIMESTAMPTZ);
    assertThat(psql("value", Map.of("PGTZ", "Asia/Kolkata")))
        .isEqualTo("1970-01-01 05:30:00.000001+05:30\nexit 0");
  }

  @Test
  void logsInWithAPassword() throws Exception {
    restart(PostgresSettings.of(LOOPBACK, gate("open, sesame"), null));
    assertThat(psql("count 1", Map.of("PGPASSWORD", "open, sesame"))).isEqualTo("0\nexit 0");
    assertThat(psql("count 1", Map.of("PGPASSWORD", "other")))
        .contains("missing or wrong")
        .endsWith("exit 2");
  }
}
