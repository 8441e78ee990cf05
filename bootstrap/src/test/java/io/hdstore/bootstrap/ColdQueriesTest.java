package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.FaultyProxy.Fault;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Flows whose folder was lost, on a node that is rebuilt from a real S3 server for each test. */
@Timeout(300)
class ColdQueriesTest {
  private static final String URL = S3Server.newUrl();
  private static final String EVERYTHING =
      "SELECT min(COLUMNS(*)), count(COLUMNS(*)) FROM ipflow WHERE bytes % 7 = 3";
  private static final String SEARCH =
      "SELECT timestamp, ip_src, ip_dst, port_dst, bytes FROM ipflow WHERE %s ORDER BY ALL";
  private static final String TOP_TALKERS =
      "SELECT ip_src, sum(bytes) FROM ipflow GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 5";
  private static final String DASHBOARD =
      "SELECT timestamp // 60, proto, count(*), sum(bytes) FROM ipflow GROUP BY ALL ORDER BY ALL";
  private static final Map<String, List<String>> ANSWERS = new LinkedHashMap<>();
  private static final List<String> QUESTIONS = new ArrayList<>();
  private static final List<String> SEARCHES = new ArrayList<>();
  private static String search;
  private static long storedBytes;

  @TempDir Path folder;
  private FaultyProxy proxy;

  @BeforeAll
  static void loadAskAndLoseTheFolder(@TempDir Path scratch) throws Exception {
    Path data = scratch.resolve("data");
    var _ = S3Server.shared();
    try (Product node = new Product(data, "HD_S3_URL", URL)) {
      SampleTraffic.loadFlows(node, scratch, 240_000, 120);
      List<String> questions = new ArrayList<>(List.of(DASHBOARD, TOP_TALKERS, EVERYTHING));
      for (String busy : addresses(node, "ip_src", "count(*) BETWEEN 10 AND 30", "")) {
        SEARCHES.add(SEARCH.formatted("ip_src = '" + busy + "'"));
      }
      search = SEARCHES.getFirst();
      questions.add(search);
      for (String family : List.of("", "NOT")) {
        for (String end : List.of("ip_src", "ip_dst")) {
          List<String> rare = addresses(node, end, "count(*) = 2", family);
          for (String address : rare) {
            SEARCHES.add(SEARCH.formatted("%s = '%s'".formatted(end, address)));
            SEARCHES.add(SEARCH.formatted("'%s' IN (ip_src, ip_dst)".formatted(address)));
          }
          String one = rare.getFirst();
          questions.add("FROM ipflow WHERE %s = '%s' ORDER BY ALL".formatted(end, one));
          questions.add(
              "SELECT ip_dst, count(*), max(ip_src), max(vlan_in) FROM ipflow WHERE '%s' IN (ip_src, ip_dst) AND bytes > 40 GROUP BY 1 ORDER BY 1"
                  .formatted(one));
          if (!family.isEmpty()) {
            questions.add(
                "SELECT ip_src, ip_dst FROM ipflow WHERE in_network(%s, '%s/40') ORDER BY ALL LIMIT 50"
                    .formatted(end, one));
          }
        }
      }
      questions.add("SELECT ip_src, ip_dst FROM ipflow WHERE bytes > 50000000 ORDER BY ALL");
      questions.add("FROM ipflow WHERE ip_dst = '10.0.1.1' ORDER BY ALL");
      questions.add(
          "SELECT count(DISTINCT ip_dst), approx_quantile(bytes, 0.9) FROM ipflow WHERE"
              + " in_network(ip_src, '10.0.3.0/24')");
      questions.add(
          "SELECT timestamp, bytes FROM ipflow WHERE port_dst = 22 ORDER BY 1 DESC, 2 LIMIT 9");
      QUESTIONS.addAll(questions);
      for (String question : Stream.concat(questions.stream(), SEARCHES.stream()).toList()) {
        ANSWERS.put(question, node.api().lines(question));
      }
      storedBytes = (long) node.health().metric("hdstore_storage_bytes");
      assertThat(node.health().metric("hdstore_bucket_fetched_bytes_total")).isLessThan(1000);
    }
    FileSystemUtils.deleteRecursively(data);
  }

  @BeforeEach
  void rebuild() throws IOException {
    proxy = S3Server.shared().proxy();
    long before = proxy.rangeBytes.get();
    Outcome outcome = Outcome.with(Map.of("HD_S3_URL", URL), "", "rebuild", "--data", folder);
    assertThat(outcome.out()).as(outcome.err()).startsWith("Rebuilt");
    assertThat(proxy.rangeBytes.get() - before).isLessThan(storedBytes / 3);
  }

  @Test
  void dashboardsAskNothingAndASearchFetchesLittleAndOnlyOnce() throws Exception {
    try (Product node = start()) {
      assertThat(fetchedBy(node, DASHBOARD)).isZero();
      for (String each : SEARCHES) {
        FileSystemUtils.deleteRecursively(folder.resolve("cache"));
        Files.createDirectory(folder.resolve("cache"));
        assertThat(fetchedBy(node, each)).as(each).isBetween(1L, storedBytes / 50);
      }
      assertThat(fetchedBy(node, SEARCHES.getLast())).isZero();
      assertThat(fetchedBy(node, TOP_TALKERS)).isBetween(storedBytes / 50, storedBytes / 3);
      assertThat(fetchedBy(node, TOP_TALKERS)).isZero();
      for (String question : QUESTIONS) {
        assertThat(node.api().lines(question)).as(question).isEqualTo(ANSWERS.get(question));
      }
    }
  }

  @Test
  void everyAnswerIsTheSameThroughATinyCacheAndABadNetwork() throws Exception {
    List<Fault> faults =
        List.of(Fault.UNAVAILABLE, Fault.LOST_ANSWER, Fault.CUT_BODY, Fault.CORRUPT_BODY);
    AtomicInteger requests = new AtomicInteger();
    try (Product node = start("HD_S3_CACHE_MB", "1", "HD_S3_TIMEOUT_MS", "2000")) {
      proxy.inject(
          _ -> {
            int number = requests.getAndIncrement();
            return number == 1
                ? Fault.SILENCE
                : number % 5 == 0 ? faults.get(number / 5 % 4) : Fault.NONE;
          });
      for (String question : QUESTIONS) {
        assertThat(node.api().lines(question)).as(question).isEqualTo(ANSWERS.get(question));
      }
      assertThat(requests.get()).isGreaterThan(40);
      assertThat(
              Arrays.stream(folder.resolve("cache").toFile().listFiles())
                  .mapToLong(File::length)
                  .sum())
          .isBetween(1L, 1L << 20);
    }
  }

  @Test
  void lastingFaultsGiveAnErrorAndACancelledQueryStopsWaiting() throws Exception {
    try (Product node = start("HD_S3_TIMEOUT_MS", "3600000")) {
      proxy.inject(_ -> Fault.CORRUPT_BODY);
      assertThat(Web.assertError(node.api().query(search), 500, "damaged_file"))
          .contains(URL, "does not match its checksum");

      CountDownLatch asked = new CountDownLatch(2);
      proxy.inject(
          head -> {
            if (head.contains("Range: ")) {
              asked.countDown();
            }
            return head.contains("Range: ") ? Fault.SILENCE : Fault.NONE;
          });
      try (Socket _ = node.api().sendRawQuery(search)) {
        // None is answered, so the requests for both blocks are in flight at once.
        asked.await();
        assertThat(node.api().lines(DASHBOARD)).isEqualTo(ANSWERS.get(DASHBOARD));
        assertThat(node.api().get("/v1/queries").body()).contains("port_dst");
      }
      await().until(() -> !node.api().get("/v1/queries").body().contains("port_dst"));
    }
    proxy.inject(_ -> Fault.NONE);
    try (Product node = start("HD_S3_TIMEOUT_MS", "100")) {
      proxy.inject(_ -> Fault.UNAVAILABLE);
      assertThat(Web.assertError(node.api().query(search), 502, "upstream_unavailable"))
          .contains(URL);
    }
  }

  private Product start(String... more) throws IOException {
    String[] quiet = {"HD_S3_URL", URL, "HD_S3_UPLOAD_INTERVAL_MS", "3600000"};
    return new Product(
        folder, Stream.concat(Stream.of(quiet), Stream.of(more)).toArray(String[]::new));
  }

  /** Checks the answer, and counts the bytes of the ranges that were asked for. */
  private long fetchedBy(Product node, String question) throws Exception {
    long before = proxy.rangeBytes.get();
    assertThat(node.api().lines(question)).isEqualTo(ANSWERS.get(question)).isNotEmpty();
    return proxy.rangeBytes.get() - before;
  }

  /** Three that nobody has picked. */
  private static List<String> addresses(Product node, String end, String frequency, String unless)
      throws Exception {
    List<String> found =
        node.api()
            .lines(
                "SELECT %1$s FROM ipflow WHERE %3$s in_network(%1$s, '0.0.0.0/0') GROUP BY 1 HAVING %2$s ORDER BY md5(%1$s::VARCHAR) LIMIT 3"
                    .formatted(end, frequency, unless));
    assertThat(found).hasSize(3);
    return found;
  }
}
