package io.hdstore.bootstrap;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.hdstore.bootstrap.SampleTraffic.FORMULA;
import static io.hdstore.bootstrap.SampleTraffic.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.storage.UserFile;
import io.hdstore.application.access.Users;
import io.hdstore.application.policy.Grant;
import io.hdstore.application.policy.Policy;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.interchange.access.ScramHasher;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web console in a real browser. */
class ConsoleTest {
  private static Chromium chromium;
  private static Path data;
  private static Product product;
  private Page page;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    chromium = new Chromium();
    data = folder.resolve("data");
    product = new Product(data, "HD_GATEWAY_NETWORKS", "127.0.0.1");
    SampleTraffic.load(product, folder);
  }

  @AfterAll
  static void stop() {
    try (Chromium _ = chromium;
        Product _ = product) {
      // Either may be missing.
    }
  }

  @BeforeEach
  void openPage() {
    page = chromium.open(product.api().url(), new Browser.NewContextOptions());
  }

  @AfterEach
  void nothingFailedOrLeftTheOrigin() {
    assertThat(chromium.closePages()).isEmpty();
  }

  @Test
  void opensOnOldDataAndFiltersByAClickThatBackUndoes() throws Exception {
    page.navigate("/");
    assertTopSources("true");
    assertThat(page.getByTitle("Time range")).containsText("6 Sept 2026 02:00");

    page.getByTitle("Show only udp").click();
    assertTopSources("proto = 'udp'");
    page.getByLabel("Exclude 53").first().press("Enter");
    assertThat(page.locator(".chip"))
        .hasText(new String[] {"Protocol is udp", "Destination port is not 53"});
    page.reload();
    assertTopSources("proto = 'udp' AND port_dst <> 53");

    page.goBack();
    assertTopSources("proto = 'udp'");
    page.goBack();
    assertTopSources("true");
  }

  @Test
  void draggingZoomsAndTheFormFilters() throws Exception {
    page.navigate("/");
    assertTopSources("true");
    BoundingBox plot = page.locator(".u-over").boundingBox();
    page.mouse().move(plot.x + plot.width / 4, plot.y + 50);
    page.mouse().down();
    page.mouse().move(plot.x + plot.width / 2, plot.y + 50);
    page.mouse().up();
    Pattern range = Pattern.compile("from=(\\d+)&to=(\\d+)");
    assertThat(page).hasURL(range);
    var found = range.matcher(page.url()).results().findFirst().orElseThrow();
    assertThat(Long.parseLong(found.group(1)) - SampleTraffic.START).isBetween(5300L, 5500L);
    assertThat(Long.parseLong(found.group(2)) - SampleTraffic.START).isBetween(10_700L, 10_900L);
    String window = "timestamp >= " + found.group(1) + " AND timestamp < " + found.group(2);
    assertTopSources(window);

    addFilter("2001:db8::/32");
    assertTopSources(window + " AND ip_src <<= '2001:db8::/32'");
    addFilter("nonsense");
    assertThat(page.getByRole(AriaRole.ALERT).first()).containsText("it is not an address");
  }

  @Test
  void storedMarkupStaysTextInTheExplorer() {
    page.navigate("/#/explore?dataset=web-log");
    assertThat(page.locator(".legend")).containsText(MARKUP);
    page.locator(".u-over").hover();
    assertThat(page.locator(".tip")).containsText(MARKUP);
    page.locator(".ranking").getByTitle("Show only " + MARKUP).click();
    assertThat(page.locator(".chip")).hasText("path is " + MARKUP);
    assertThat(page.locator("#top-0 .value")).hasText(new String[] {MARKUP});
    assertThat(page.locator("main img")).hasCount(0);
  }

  @Test
  void theEditorKeepsValuesAsTheyAreAndItsCsvIsSafe() throws Exception {
    run(
        """
        SELECT path AS "<i>", max(size), [1, 2] AS list FROM "web-log"
        WHERE path[1] IN ('<', '=') GROUP BY 1 ORDER BY 1
        """);
    assertThat(page.getByRole(AriaRole.CELL))
        .hasText(
            new String[] {
              MARKUP, "18446744073709551614", "[1,2]", FORMULA, "18446744073709551613", "[1,2]"
            });
    assertThat(page.locator(".pruning")).containsText("1 scanned, with 540 rows");
    button("Chart").click();
    assertThat(page.locator(".ranking .value")).hasText(new String[] {MARKUP, FORMULA});
    assertThat(page.locator("main img, main i")).hasCount(0);
    Path file = page.waitForDownload(() -> button("Download CSV").click()).path();
    assertThat(Files.readAllLines(file).getLast()).startsWith("\"'" + FORMULA + "\",");
  }

  @Test
  void theEditorCompletesFieldsAndDrawsTimes() {
    edit("SELECT to_timestamp(timestamp // 600 * 600), count(*) FROM ipflow GROUP BY 1, ");
    page.keyboard().type("samp");
    // The list follows the typing a moment later, and forgets the selection when it does.
    assertThat(page.locator(".ace_completion-highlight").first()).hasText("samp");
    page.keyboard().press("ArrowDown");
    assertThat(page.locator(".ace_autocomplete .ace_selected")).containsText("sampling_rate");
    page.keyboard().press("Enter");
    page.keyboard().press("Control+Enter");
    assertThat(page.getByText("36 rows")).isVisible();
    assertThat(page).hasURL(Pattern.compile("sampling_rate$"));
    button("Chart").click();
    assertThat(page.locator(".chart canvas")).isVisible();
  }

  @Test
  void anEndlessResultIsCutAndOnlyItsVisibleRowsAreDrawn() {
    run("SELECT range, 'a\"],[' || range FROM range(1000000000000)");
    assertThat(page.locator(".notice")).containsText("the first 100,000 rows");
    page.locator(".grid").evaluate("grid => grid.scrollTop = grid.scrollHeight");
    assertThat(page.getByRole(AriaRole.CELL).last()).hasText("a\"],[99999");
    assertThat(page.getByRole(AriaRole.ROW).count()).isLessThan(100);
    await().until(() -> Web.json(product.api().get("/v1/queries")).get("queries").isEmpty());
  }

  @Test
  void aFailureAfterTheFirstRowsIsAnErrorAndNoResult() {
    run("SELECT if(range < 50000, 'some text', error('too far'))::VARCHAR FROM range(60000)");
    assertThat(page.getByRole(AriaRole.ALERT)).containsText("too far");
    assertThat(page.locator(".grid")).hasCount(0);
  }

  @Test
  void thePagesShowTheServiceAndCancelAQuery() throws Exception {
    page.navigate("/#/datasets?id=web-log");
    assertThat(page.locator("main")).containsText("20,000");
    assertThat(page.locator("main")).containsText("a \"quoted\" name");
    page.navigate("/#/exporters");
    assertThat(page.locator("main")).containsText("No exporter has been heard from");
    product.core().proxy().createDataset(Identity.LOCAL, FlowDatasets.EXPORTER_HISTORY);
    product
        .api()
        .post(
            "/v1/datasets/exporter_history/records",
            """
            timestamp,exporter,format,datagrams,flows,sequence_gaps,lost_datagrams,lost_flows,drops,\
            bad_datagrams,missing_templates,undecoded_sets,retimed_flows,clock_skew,sampling_rate
            1500000000,192.0.2.9,ipfix,1,2,1,0,25,0,0,0,0,0,0,1
            """);
    page.reload();
    assertThat(page.locator("tbody"))
        .containsText(Pattern.compile("192.0.2.9Silent.*Flows lost: 25"));
    page.navigate("/#/nodes");
    assertThat(page.locator("main")).containsText(product.health().url().toString());

    try (Socket _ = product.api().sendRawQuery(RunningQueriesTest.ENDLESS)) {
      page.navigate("/#/queries");
      page.getByLabel("Cancel query").press("Enter");
      assertThat(page.locator("main")).containsText("Nothing is running");
    }
  }

  @Test
  void followsTheSystemsThemeAndFitsANarrowWindow() throws Exception {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    page.setViewportSize(380, 700);
    page.navigate("/");
    assertTopSources("true");
    assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(380);
    assertThat(page.locator("html")).hasCSS("color-scheme", "dark");
    page.getByLabel("Switch between light and dark").click();
    page.reload();
    assertThat(page.locator("html")).hasCSS("color-scheme", "light");
  }

  @Test
  void worksWithAPasswordOrAToken(@TempDir Path folder) throws Exception {
    try (Product guarded = new Product(folder)) {
      Users users = new Users(new UserFile(folder), new ScramHasher());
      users.add("ann", "ann's password");
      Web.assertError(guarded.api().get("/"), 401, "unauthenticated");
      for (String secret : List.of("ann's password", users.issueToken("ann"))) {
        var login = new Browser.NewContextOptions().setHttpCredentials("ann", secret);
        page = chromium.open(guarded.api().url(), login);
        page.navigate("/");
        assertThat(page.locator("main")).containsText("There is nothing to explore yet");
        run("SELECT current_user");
        assertThat(page.getByRole(AriaRole.CELL)).hasText("ann");
      }
    }
  }

  @Test
  void aUserWithAPolicySeesOnlyWhatItAllows() throws Exception {
    Grant grant = new Grant(Set.of(Grant.Right.READ), "proto = 'udp'", 86_400);
    new PolicyFile(data).update(all -> all.put("bob", Policy.CLOSED.with("ipflow", grant)));
    try {
      page.setExtraHTTPHeaders(Map.of("X-Forwarded-User", "bob"));
      page.navigate("/");
      assertThat(page.locator("#over-time")).hasText("Nothing in this range");
      assertThat(page.getByLabel("Dataset").locator("option")).hasText(new String[] {"ipflow"});
      page.navigate("/#/explore?from=" + SampleTraffic.START + "&to=" + SampleTraffic.END);
      assertTopSources("proto = 'udp'");
      page.navigate("/#/nodes");
      assertThat(page.locator("main")).containsText("Nodes and metrics are shown only");
    } finally {
      new PolicyFile(data).update(Map::clear);
    }
  }

  @Test
  void aLinkFromAnotherSiteOpensOnlyThePage() throws Exception {
    String[] link = {"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"};
    assertThat(
            product
                .api()
                .get("/", link)
                .headers()
                .firstValue("Content-Security-Policy")
                .orElseThrow())
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    Web.assertError(product.api().get("/v1/datasets", link), 403, "forbidden");
    link[3] = "iframe";
    Web.assertError(product.api().get("/", link), 403, "forbidden");
    Web.assertError(product.api().get("/console/..%2FAssets.class"), 404, "not_found");
  }

  private void assertTopSources(String condition) throws Exception {
    List<String> expected =
        product
            .api()
            .lines(
                "SELECT ip_src FROM ipflow WHERE "
                    + condition
                    + " GROUP BY 1 ORDER BY sum(bytes) DESC, 1 LIMIT 10",
                "X-Forwarded-User",
                "checker");
    assertThat(page.locator("#top-0 .value")).hasText(expected.toArray(String[]::new));
    assertThat(page.locator("[aria-busy=true]")).hasCount(0);
  }

  private void addFilter(String address) {
    page.getByTitle("Add a filter").click();
    page.keyboard().type(address);
    page.keyboard().press("Enter");
  }

  private void edit(String statement) {
    page.navigate("/#/sql?q=" + URLEncoder.encode(statement, UTF_8));
    assertThat(page.locator("main")).containsText("Run a statement to see its result");
  }

  private void run(String statement) {
    edit(statement);
    button("Run").click();
  }

  private Locator button(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }
}
