package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.duckdb.generator.ParquetGenerator;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Six old hours of flows, and a small dataset of awkward values that has no flows. */
final class SampleTraffic {
  static final long START = 1_788_660_000;
  static final long END = START + 21_600;
  static final String MARKUP = "<img src=x onerror=\"document.title='run'\"><b>bold</b>";
  static final String FORMULA = "=SUM(A1:A9)";

  private static final String SCHEMA =
      """
      {"id": "web-log", "time_index_field": "seen at", "fields": [
        {"name": "seen at", "type": "datetime"},
        {"name": "path", "type": "string", "nullable": true},
        {"name": "a \\"quoted\\" name", "type": "int32"},
        {"name": "size", "type": "uint64"},
        {"name": "cost", "type": "double"},
        {"name": "price", "type": "numeric(9,2)"},
        {"name": "cached", "type": "boolean"}]}
      """;

  private SampleTraffic() {}

  static void load(Product product, Path scratch) throws Exception {
    loadFlows(product, scratch, 20_000, 21_600);
    assertThat(product.api().post("/v1/datasets", SCHEMA).statusCode()).isEqualTo(201);
    assertStored(product.api().post("/v1/datasets/web-log/records", requests()));
  }

  static void loadFlows(Product product, Path scratch, int rows, int seconds) throws Exception {
    Path file = scratch.resolve("flows.parquet");
    ParquetGenerator.write(
        resource("flows.sql") + resource("full-flows.sql"),
        "SELECT * FROM packed_flows(rows := %d, seconds := %d)".formatted(rows, seconds),
        file,
        new QueryLifecycle());
    product.core().proxy().createDataset(Identity.LOCAL, FlowDatasets.FLOWS);
    assertStored(product.api().post("/v1/datasets/ipflow/records", Files.readAllBytes(file)));
  }

  /** Ten minutes from {@link #START}, of which the fifth is empty. */
  private static String requests() {
    List<String> paths = Arrays.asList(MARKUP, MARKUP, FORMULA, FORMULA, null, "it's", "a\0b");
    StringBuilder lines = new StringBuilder();
    for (int second = 0; second < 600; second += second == 239 ? 61 : 1) {
      ObjectNode record = JsonMapper.shared().createObjectNode();
      record
          .put("seen at", Instant.ofEpochSecond(START + second, 999_999_000).toString())
          .put("path", second % 50 == 0 ? "/rare/" + second : paths.get(second % paths.size()))
          .put("a \"quoted\" name", second % 3 - 1)
          .put("size", BigInteger.TWO.pow(64).subtract(BigInteger.valueOf(second + 1)))
          .put("cost", second / 4.0)
          .put("price", BigDecimal.valueOf(second, 2))
          .put("cached", second % 2 == 0);
      lines.append(record).append('\n');
    }
    return lines.toString();
  }

  private static void assertStored(HttpResponse<String> response) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
  }

  private static String resource(String name) throws IOException {
    return new ClassPathResource("workload/" + name).getContentAsString(UTF_8);
  }
}
