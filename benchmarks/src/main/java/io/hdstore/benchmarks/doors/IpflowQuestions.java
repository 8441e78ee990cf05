package io.hdstore.benchmarks.doors;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Each shape of IP-flow GraphQL. */
final class IpflowQuestions {
  static final String PATH = "/graphql/ipflow";

  private static final String FLOWS = " FROM ipflow WHERE timestamp >= $from AND timestamp < $to ";

  private IpflowQuestions() {}

  static List<DoorQuestion> all() {
    return List.of(
        question("total", "value: total", "SELECT sum(bytes)" + FLOWS),
        question(
            "per_minute",
            "timeSeries(step: 60) { times series { value: sums } }",
            "SELECT timestamp // 60, sum(bytes)" + FLOWS + "GROUP BY 1"),
        question(
            "per_minute_by_protocol",
            "timeSeries(by: \"proto\", step: 60) { times series { key value: sums } }",
            top("proto"),
            "SELECT timestamp // 60, proto, sum(bytes)" + FLOWS + "GROUP BY 1, 2"),
        question("top_interfaces", "top(by: \"if_in\") { key value: sum }", top("if_in")),
        question("top_sources", "top(by: \"ip_src\") { key value: sum }", top("ip_src")),
        question(
            "top_networks",
            "top(by: \"ip_dst/16\") { key value: sum }",
            top("network(ip_dst, 16)")),
        question(
            "conversations",
            "conversations { a b value: total }",
            "SELECT least(ip_src, ip_dst), greatest(ip_src, ip_dst), sum(bytes)"
                + FLOWS
                + "GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 10"),
        question(
            "percentile",
            "value: percentile",
            "SELECT quantile_disc(total / 300, 0.95) FROM (SELECT sum(bytes) AS total"
                + FLOWS
                + "AND timestamp >= ($from + 299) // 300 * 300 GROUP BY timestamp // 300)"));
  }

  private static String top(String key) {
    return "SELECT " + key + ", sum(bytes)" + FLOWS + "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10";
  }

  private static DoorQuestion question(String name, String fields, String... statements) {
    String query =
        "query($from: Time, $to: Time) { traffic(from: $from, to: $to) { " + fields + " } }";
    return new DoorQuestion(
        "IP-flow GraphQL",
        name,
        (web, span) ->
            web.graphQl(
                PATH,
                Map.of("query", query, "variables", Map.of("from", span.from(), "to", span.to()))),
        answer ->
            answer.findValues("value").stream()
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .toList(),
        List.of(statements));
  }
}
