package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Rows of JSON as text, so that a number compares with the string of its digits. */
final class Cells {
  private static final JsonMapper EXACT =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private Cells() {}

  /** The answer of DuckDB alone. */
  static List<List<String>> ofSql(Web api, String statement) throws Exception {
    HttpResponse<String> response = api.query("SET hd_pushdown = off; " + statement);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return of(EXACT.readTree(response.body()).get("rows"));
  }

  static List<List<String>> of(JsonNode rows) {
    return rows.valueStream()
        .map(row -> row.valueStream().flatMap(Cells::leaves).toList())
        .toList();
  }

  private static Stream<String> leaves(JsonNode value) {
    if (value.isObject()) {
      return value.valueStream().flatMap(Cells::leaves);
    }
    String text = value.isNull() ? null : value.isArray() ? value.toString() : value.asString();
    boolean isNumber = text != null && text.matches("-?[0-9]+(\\.[0-9]+)?(E[-+]?[0-9]+)?");
    return Stream.of(isNumber ? new BigDecimal(text).stripTrailingZeros().toPlainString() : text);
  }
}
