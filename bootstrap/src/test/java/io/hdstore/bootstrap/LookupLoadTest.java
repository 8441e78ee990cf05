package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.proxy.Identity;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupLoadTest {
  @TempDir static Path folder;
  private static Loaded product;

  @BeforeAll
  static void start() throws IOException {
    product = new Loaded(folder);
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aListKeepsItsEntriesAndDropsItsComments() throws Exception {
    String list =
        String.join(
            "\r\n",
            "\ufeff# Listed",
            "; today",
            "",
            "10.0.0.0/8 ; SBL1",
            "  2001:db8::/32\t# two",
            "\"192.0.2.1\",,");

    assertThat(product.tryLoad("listed", list, "--lookup").out())
        .contains("\"lookup\": true", "\"type\":\"network\"", "Loaded 3 records")
        .doesNotContain("hd_version");
    assertThat(rows("FROM listed ORDER BY 1"))
        .isEqualTo("network\n10.0.0.0/8\n192.0.2.1\n2001:db8::/32\n");
    assertThat(
            rows("SELECT column_name FROM information_schema.columns WHERE table_name = 'listed'"))
        .isEqualTo("column_name\nnetwork\n");
  }

  @Test
  void eachLoadReplacesTheTableEvenWithAnEarlierFile() throws Exception {
    String first = "net,name\n10.0.0.0/8,Acme\n192.0.2.1,Host\n";
    product.load("customers", first, "--lookup");

    product.load("customers", "name,net\nZenith,::1\n");
    assertThat(rows("FROM customers")).isEqualTo("net,name\n::1,Zenith\n");

    product.load("customers", first);
    assertThat(rows("FROM customers ORDER BY 1")).isEqualTo(first);
  }

  @Test
  void aFaultyFileNamesItsLineAndLeavesTheTable() throws Exception {
    product.load("kept", "10.0.0.1\n", "--lookup");

    assertThat(product.tryLoad("kept", "# new\n10.0.0.2\n10.0.0.0/33\n").err())
        .contains("line 3", "10.0.0.0/33");
    assertThat(product.tryLoad("kept", "").err()).contains("it is empty");
    assertThat(rows("FROM kept")).isEqualTo("network\n10.0.0.1\n");
    assertThat(product.tryLoad("typo", "net,name\n10.0.0.0/8,a\n10.1.0/16,b\n", "--lookup").err())
        .contains("line 3", "10.1.0/16");
  }

  @Test
  void aListOfOnlyCommentsEmptiesTheTable() throws Exception {
    product.load("feed", "10.0.0.1\n", "--lookup");

    product.load("feed", "# Nothing is listed today\n");
    assertThat(product.rows("SELECT count(*), lookup('10.0.0.1', 'feed') FROM feed"))
        .containsExactly("0,");

    product.load("feed", "10.0.0.2\n");
    assertThat(product.rows("FROM feed")).containsExactly("10.0.0.2");
  }

  @Test
  void onlyTheLastTwoVersionsTakeRoom() throws Exception {
    for (int edition = 0; edition < 4; edition++) {
      product.load("often", version(edition), "--lookup");
    }

    var wish = new DatasetChange.DryRun(new DatasetChange.Drop("often"));
    assertThat(product.proxy().change(Identity.LOCAL, wish).deletedRecords()).isEqualTo(200);
  }

  @Test
  void aFileWithNoTimeNamesTheOption() throws Exception {
    assertThat(product.tryLoad("timeless", "if_index,name\n1,uplink\n").err()).contains("--lookup");
    assertThat(product.tryLoad("timeless", "10.0.0.0/8\n").err()).contains("--lookup");
  }

  @Test
  void whatMeansToAddNeverReplaces() throws Exception {
    product.load("single", "10.0.0.1\n", "--lookup");
    Path other = Files.writeString(folder.resolve("other.txt"), "10.0.0.3\n");
    product.load("timed", Fixtures.rows(1));

    assertThat(product.tryLoad("single", "10.0.0.2\n", other).err())
        .contains("only replaced by one file");
    Web.assertError(
        product.api().post("/v1/datasets/single/records", "10.0.0.2\n"), 400, "invalid_request");
    assertThat(put("/v1/datasets/timed/records", Fixtures.rows(1))).isEqualTo(400);
    assertThat(rows("FROM single")).isEqualTo("network\n10.0.0.1\n");
  }

  @Test
  void aStatementSeesOneWholeVersionWhileOthersAreLoaded() throws Exception {
    product.load("racing", version(0), "--lookup");
    CompletableFuture<?> loads =
        CompletableFuture.allOf(
            IntStream.range(0, 2)
                .mapToObj(
                    writer ->
                        CompletableFuture.runAsync(
                            () -> replaceOften(writer), Thread::startVirtualThread))
                .toArray(CompletableFuture[]::new));

    do {
      assertThat(rows("SELECT count(*) AS pairs FROM racing a JOIN racing b USING (n, edition)"))
          .isEqualTo("pairs\n100\n");
    } while (!loads.isDone());
    loads.join();
  }

  private static void replaceOften(int writer) {
    for (int edition = 1; edition <= 8; edition++) {
      assertThat(put("/v1/datasets/racing/records", version(100 * writer + edition)))
          .isEqualTo(200);
    }
  }

  private static String version(int edition) {
    return IntStream.range(0, 100)
        .mapToObj(n -> n + "," + edition + "\n")
        .collect(Collectors.joining("", "n,edition\n", ""));
  }

  private static int put(String path, String body) {
    try {
      return Web.send(product.api().request(path).PUT(HttpRequest.BodyPublishers.ofString(body)))
          .statusCode();
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
  }

  private static String rows(String sql) throws Exception {
    return product.api().query(sql, "Accept", "text/csv").body().replace("\r", "");
  }
}
