package io.hdstore.benchmarks.doors;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Each shape of generic GraphQL, and each of MCP's tools that reads records. */
final class GenericQuestions {
  private static final String FLOWS = " FROM ipflow WHERE timestamp >= $from AND timestamp < $to ";
  private static final String TOTAL = "SELECT sum(bytes)" + FLOWS;
  private static final String PER_MINUTE =
      "SELECT timestamp // 60, sum(bytes)" + FLOWS + "GROUP BY 1 ORDER BY 1";
  private static final String TOP_SOURCES =
      "SELECT ip_src, sum(bytes)" + FLOWS + "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10";
  private static final String RECORDS =
      "SELECT timestamp, ip_src, ip_dst, port_dst, bytes"
          + FLOWS
          + "AND port_dst = 443 ORDER BY 1 DESC, 2, 3, 4, 5 LIMIT ";

  private GenericQuestions() {}

  static List<DoorQuestion> all() {
    String sum = "sum { value: bytes }";
    return List.of(
        graphQl("total", "", "groups { items { %s } }".formatted(sum), TOTAL),
        graphQl(
            "per_minute",
            "",
            "groups(step: 60, first: 1000) { items { time %s } }".formatted(sum),
            PER_MINUTE),
        graphQl(
            "top_sources",
            "",
            "groups(by: ip_src, orderBy: {aggregate: SUM, field: bytes, direction: DESC}, first:"
                + " 10)"
                + " { items { key { ip_src } %s } }".formatted(sum),
            TOP_SOURCES),
        records(100),
        records(10_000),
        query("total", TOTAL),
        query("top_sources", TOP_SOURCES),
        query("latest_1000", RECORDS + 1000),
        mcp("top_n", "top_n", span -> within(span, "by", List.of("ip_src")), TOP_SOURCES),
        mcp("time_series", "time_series", span -> within(span, "step", 60), PER_MINUTE));
  }

  private static DoorQuestion records(int count) {
    return graphQl(
        "latest_" + count,
        "where: {port_dst: {eq: 443}}",
        "rows(orderBy: {field: timestamp, direction: DESC}, first: %s)".formatted(count)
            + " { items { timestamp ip_src ip_dst port_dst value: bytes } next }",
        RECORDS + count);
  }

  private static DoorQuestion graphQl(String name, String filter, String fields, String sql) {
    String query =
        "query($from: Time, $to: Time) { ipflow(from: $from, to: $to %s) { %s } }"
            .formatted(filter, fields);
    return new DoorQuestion(
        "Generic GraphQL",
        name,
        (web, span) ->
            web.graphQl(
                "/graphql",
                Map.of("query", query, "variables", Map.of("from", span.from(), "to", span.to()))),
        answer -> answer.findValues("value"),
        List.of(sql));
  }

  private static DoorQuestion query(String name, String sql) {
    return mcp(
        "query: " + name, "query", span -> Map.of("sql", span.fill(sql), "max_rows", 1000), sql);
  }

  private static Map<String, ?> within(Span span, String name, Object value) {
    return Map.of("dataset", "ipflow", "from", span.from(), "to", span.to(), name, value);
  }

  private static DoorQuestion mcp(
      String name, String tool, Function<Span, Map<String, ?>> arguments, String sql) {
    return new DoorQuestion(
        "MCP",
        name,
        (web, span) -> {
          var call = Map.of("name", tool, "arguments", arguments.apply(span));
          return web.post(
              "/mcp", Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));
        },
        answer ->
            answer
                .requiredAt("/result/structuredContent/rows")
                .valueStream()
                .map(row -> row.get(row.size() - 1))
                .toList(),
        List.of(sql));
  }
}
