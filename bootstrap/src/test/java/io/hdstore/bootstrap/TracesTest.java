package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.hdstore.application.proxy.Identity;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.domain.schema.StatisticsChoice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DFTracer's traces, through the command and over HTTP. */
class TracesTest {
  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void start() throws IOException {
    product = new Product(folder.resolve("data"));
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void realTracesGiveTheirTotalsWithHostsAndFiles() throws Exception {
    Path traces = Path.of("../../shared/traces").toAbsolutePath();
    assumeTrue(Files.exists(traces) || "true".equals(System.getenv("CI")));

    load("dlio", traces, "--format", "dftracer");

    assertThat(lines("count(*), sum(dur), count(host), min(host) FROM dlio WHERE ph = 'X'"))
        .containsExactly("4515,521994432,4515,corona171");
    assertThat(lines("count(file), count(*) FILTER (file LIKE '/%') FROM dlio"))
        .containsExactly("2625,2625");
  }

  @Test
  void theFilesOfALoadShareTheirHashesAndAddTheirFields() throws Exception {
    Path job = Files.createDirectory(folder.resolve("job"));
    for (int rank = 0; rank < 6; rank++) {
      Files.writeString(
          job.resolve(rank + ".pfw"),
          event(
              rank,
              "\"fhash\":7,\"own%d\":1,\"mode\":%s".formatted(rank, rank < 3 ? "1" : "\"r\"")));
    }
    Files.writeString(job.resolve("6.pfw"), define(7, "/data") + define(8, "/one"));
    Files.writeString(job.resolve("7.pfw"), define(8, "/other"));
    Files.writeString(job.resolve("8.pfw"), event(8, "\"fhash\":8") + "{\"id\":");
    Files.writeString(job.resolve("9.pfw"), "");
    Files.writeString(job.resolve("0.pfw.gz.zindex"), "SQLite format 3");

    Files.writeString(job.resolve("dlio.log"), "Epoch 1 took 3 s");

    Outcome outcome = load("job", job, "--format", "dftracer");

    assertThat(lines("pid, file, mode, mode_text, own1, own4 FROM job ORDER BY pid"))
        .containsExactly(
            "0,/data,1,,,",
            "1,/data,1,,1,",
            "2,/data,1,,,",
            "3,/data,,r,,",
            "4,/data,,r,,1",
            "5,/data,,r,,",
            "8,,,,,");
    assertThat(outcome.err()).contains("8.pfw: The trace is cut off at line 2", "the hash \"8\"");
    assertThat(outcome.err()).contains("dlio.log is no trace");
    load("job", job, "--format", "dftracer");
    assertThat(product.api().count("job")).isEqualTo(7);
  }

  @Test
  void theMeaningsFromAnotherFileMayOutgrowARequestsDocument() throws Exception {
    Path split = Files.createDirectory(folder.resolve("split"));
    String path = "/dir".repeat(1000);
    Files.write(
        split.resolve("0.pfw"),
        IntStream.rangeClosed(1, 2200).mapToObj(hash -> define(hash, path + hash)).toList());
    Files.write(
        split.resolve("1.pfw"),
        IntStream.rangeClosed(1, 2200).mapToObj(hash -> event(hash, "\"fhash\":" + hash)).toList());

    load("split", split);

    assertThat(lines("count(*) FROM split WHERE substr(file, 4001) = pid::TEXT"))
        .containsExactly("2200");
  }

  @Test
  void aRequestsBodyIsKnownByItsContentAndGetsStatistics() throws Exception {
    product.api().post("/v1/datasets/posted/records?format=dftracer", event(1, ""));
    product.api().post("/v1/datasets/posted/records", define(7, "/data") + event(2, "\"fhash\":7"));

    assertThat(lines("pid, file FROM posted ORDER BY pid")).containsExactly("1,", "2,/data");
    assertThat(
            product
                .core()
                .proxy()
                .dataset(Identity.LOCAL, "posted")
                .orElseThrow()
                .indexes()
                .statistics())
        .contains(new StatisticsChoice("dur", "name"), new StatisticsChoice("dur", "cat"));
  }

  @Test
  void aDamagedTraceOrAnotherKindOfDatasetTakesNothing() throws Exception {
    Path damaged =
        Files.writeString(folder.resolve("bad.pfw"), event(1, "") + "{\"id\n" + event(2, ""));
    product.create("other");

    assertThat(attempt("bad", damaged).err()).contains("bad.pfw, line 2: the trace breaks off");
    assertThat(product.api().get("/v1/datasets/bad").statusCode()).isEqualTo(404);
    assertThat(attempt("other", damaged, "--format", "dftracer").err())
        .contains("into a new dataset");
  }

  private static String event(int pid, String arguments) {
    return """
    {"id":1,"name":"read","cat":"POSIX","pid":%d,"tid":1,"ts":1744611914277772,"dur":3,"ph":"X","args":{%s}}
    """
        .formatted(pid, arguments);
  }

  private static String define(int hash, String file) {
    return """
    {"name":"FH","cat":"dftracer","pid":1,"tid":1,"ph":4,"args":{"name":"%s","value":%d}}
    """
        .formatted(file, hash);
  }

  private static List<String> lines(String select) throws Exception {
    return product.api().lines("SELECT " + select);
  }

  private static Outcome load(Object... words) {
    Outcome outcome = attempt(words);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  private static Outcome attempt(Object... words) {
    return Outcome.of(
        Stream.concat(Stream.of("load", "--url", product.url(Door.HTTP)), Stream.of(words))
            .toArray());
  }
}
