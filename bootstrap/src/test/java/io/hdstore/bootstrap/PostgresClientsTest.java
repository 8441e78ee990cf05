package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.hdstore.bootstrap.settings.Door;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients against the whole service, which starts once for all of them. */
@Timeout(180)
class PostgresClientsTest {
  /** Each is a second after the last. They come from 10.0.0.1 to 10.0.0.4 in turn. */
  static final int FLOWS = 60_000;

  @TempDir static Path scratch;
  private static Product product;
  private static Clients clients;

  @BeforeAll
  static void start() throws Exception {
    product = new Product(scratch.resolve("data"));
    clients = new Clients(product.url(Door.PGWIRE).getPort(), scratch);
    load(
        "flows",
        Clients.FILES.resolve("flows.json"),
        Files.readString(Clients.FILES.resolve("flows.csv")));
    String header =
        "timestamp,ip_src,ip_dst,port_src,port_dst,proto,tcp_flags,bytes,packets,duration_ms,as_src,as_dst,exporter,if_in,if_out\n";
    load(
        "ipflow",
        Path.of("src/main/resources/workload/ipflow.json"),
        IntStream.range(0, FLOWS)
            .mapToObj(
                i ->
                    "%d,10.0.0.%d,192.0.2.1,1024,443,6,0,%d,1,0,0,0,10.9.9.9,1,2\n"
                        .formatted(1_788_660_000 + i, 1 + i % 4, 100 * (1 + i % 4)))
            .collect(Collectors.joining("", header, "")));
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  /** Each paragraph is a title, a script, a line of dashes, and what psql prints. */
  @TestFactory
  Stream<DynamicTest> psqlGetsTheseAnswers() throws Exception {
    clients.needPsql();
    List<DynamicTest> tests = new ArrayList<>();
    for (String file : List.of("catalog.txt", "tools.txt", "commands.txt")) {
      for (String paragraph :
          Files.readString(Clients.FILES.resolve(file)).strip().split("\n\n", -1)) {
        String[] parts = paragraph.split("\n----\n", -1);
        tests.add(
            dynamicTest(
                paragraph.lines().findFirst().orElseThrow(),
                () ->
                    assertThat(withoutNotices(clients.psql(parts[0])).strip())
                        .as(parts[0])
                        .isEqualTo(parts[1])));
      }
    }
    return tests.stream();
  }

  private static String withoutNotices(String output) {
    return output.replace("NOTICE:  00000\n", "");
  }

  @Test
  void psqlCopiesALargeResult() throws Exception {
    clients.needPsql();
    assertThat(
            withoutNotices(
                clients.psql("\\copy ipflow (timestamp, ip_src) TO 'all.csv' csv header")))
        .isEqualTo("COPY " + FLOWS + "\n");
    assertThat(Files.readAllLines(scratch.resolve("all.csv")))
        .hasSize(FLOWS + 1)
        .startsWith("timestamp,ip_src")
        .contains("1788719999,10.0.0.4");
  }

  @Test
  void psqlCancelsWithAnInterrupt() throws Exception {
    clients.needPsql();
    // The first line of output shows that the query runs. The shell then reads the rest.
    String script =
        """
        mkfifo rows; psql -c 'COPY (FROM range(1000000000000)) TO STDOUT' > rows 2> error &
        { read -r first; kill -INT $!; cat > /dev/null; } < rows; wait; cat error
        """;
    assertThat(clients.run("bash", "-c", script)).contains("The query was cancelled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"psycopg", "asyncpg", "sqlalchemy", "pyodbc"})
  void aPythonDriverListsQueriesStreamsAndCancels(String module) throws Exception {
    assertThat(clients.python(module, Clients.FILES.resolve("with_" + module + ".py")))
        .isEqualTo("done\n");
  }

  @Test
  void everyCapturedStatementGetsItsAnswer() throws Exception {
    Path capture = Path.of("../../shared/clients/postgres-capture.txt").toAbsolutePath();
    Clients.need(Files.exists(capture), "The capture of clients' statements");
    assertThat(clients.python("psycopg", Clients.FILES.resolve("replay.py"), capture))
        .isEqualTo("done\n");
  }

  @ParameterizedTest
  @CsvSource({
    "psql,sh",
    "jdbc,java",
    "psycopg,psycopg",
    "asyncpg,asyncpg",
    "sqlalchemy,sqlalchemy",
    "odbc,pyodbc"
  })
  void theManualsExampleFindsTheTopTalkers(String page, String runner) throws Exception {
    Matcher block =
        Pattern.compile("(?s)```\\w+\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/clients", page + ".md")));
    assertThat(block.find()).isTrue();
    String example = block.group(1).replace("5432", "" + clients.port());
    String output =
        switch (runner) {
          case "sh" -> {
            clients.needPsql();
            yield clients.run("sh", "-ec", example);
          }
          case "java" -> {
            URI driver =
                org.postgresql.Driver.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI();
            Path java = Path.of(System.getProperty("java.home"), "bin", "java");
            yield clients.run(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Path.of(driver),
                clients.file(".java", example));
          }
          default -> clients.python(runner, "-c", example);
        };
    assertThat(output)
        .containsPattern("(?s)10\\.0\\.0\\.4\\W+6000000\\b.*10\\.0\\.0\\.3\\W+4500000\\b");
  }

  @Nested
  class Pgjdbc extends JdbcChecks {
    @Override
    Connection connect(String options) throws SQLException {
      return DriverManager.getConnection(
          "jdbc:" + product.url(Door.PGWIRE) + "?" + options, "ann", "");
    }
  }

  private static void load(String dataset, Path schema, String csv) throws Exception {
    assertThat(product.api().post("/v1/datasets", Files.readString(schema)).statusCode())
        .isEqualTo(201);
    String answer =
        product
            .api()
            .post("/v1/datasets/" + dataset + "/records", csv, "Content-Type", "text/csv")
            .body();
    assertThat(answer).contains("\"records\"");
  }
}
