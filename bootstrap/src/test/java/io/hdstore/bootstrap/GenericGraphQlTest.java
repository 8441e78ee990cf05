package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.SampleTraffic.MARKUP;
import static io.hdstore.bootstrap.SampleTraffic.START;
import static org.assertj.core.api.Assertions.assertThat;

import graphql.introspection.IntrospectionQuery;
import graphql.introspection.IntrospectionResultToSchema;
import graphql.schema.GraphQLSchema;
import graphql.schema.idl.SchemaParser;
import graphql.schema.idl.UnExecutableSchemaGenerator;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.graphql.client.HttpSyncGraphQlClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.NullNode;

/** Each answer, as a real client reads it, equals that of SQL which DuckDB works out alone. */
class GenericGraphQlTest {
  private static final String LOG = "web_x2d_log";
  private static final String WINDOW = "from: %s, to: %s".formatted(START + 1030, START + 9000);
  private static final String FLOWS =
      " FROM ipflow WHERE timestamp >= %s AND timestamp < %s "
          .formatted(START + 1030, START + 9000);

  private static Product product;
  private static HttpSyncGraphQlClient client;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder.resolve("data"));
    SampleTraffic.load(product, folder);
    Path kinds = Fixtures.SCHEMA.resolveSibling("kinds.json");
    create("kinds", Files.readString(kinds), Files.readString(kinds.resolveSibling("kinds.csv")));
    create(
        "coded",
        """
        {"id": "coded", "time_index_field": "t",
         "enums": {"protos": {"values": {"6": "tcp", "17": "udp", "99": "99", "200": "200"}}},
         "fields": [{"name": "t", "type": "timestamp"},
                    {"name": "proto", "type": "uint8", "enum": "protos"}]}
        """,
        "t,proto\n1,6\n1,17\n1,99\n1,200\n");
    client = HttpSyncGraphQlClient.builder().url(product.api().url().resolve("/graphql")).build();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ipflow | {proto: {eq: "udp"}, port_dst: {in: [53, 443]}} | proto = 'udp' AND port_dst IN (53, 443)
          ipflow | {or: [{proto: {eq: 1}}, {not: {bytes: {lt: "90000"}}}]} | proto = 'icmp' OR bytes >= 90000
          ipflow | {ip_src: {inNetwork: ["10.0.0.0/24", "::/0"]}} | ip_src::VARCHAR LIKE '10.0.0.%' OR ip_src::VARCHAR LIKE '%:%'
          ipflow | {action: {notIn: ["allow"]}} | action <> 'allow'
          ipflow | {and: [{action: {isNull: true}}, {proto: {startsWith: "ud"}}]} | action IS NULL AND proto = 'udp'
          ipflow | {not: {or: []}, proto: {notIn: []}} | true
          web-log | {size: {gt: 18446744073709551600, ne: "18446744073709551615"}} | size BETWEEN 18446744073709551601 AND 18446744073709551614
          web-log | {path: {in: ["it's", "') OR true --", "a\\u0000b"]}} | path = 'it''s' OR path = concat('a', chr(0), 'b')
          web-log | {path: {like: "/rare/1%"}, cached: {eq: true}} | path LIKE '/rare/1%' AND cached
          web-log | {price: {le: 0.07}, cost: {gt: 0.25}, path: {contains: "=S"}} | price <= 0.07 AND cost > 0.25 AND path LIKE '=%'
          web-log | {seen_x20_at: {le: "2026-09-06T04:00:03.999999+02:00"}} | "seen at" <= '2026-09-06 02:00:03.999999'
          kinds | {ports: {has: 443}} | list_contains(ports, 443)
          kinds | {proto: {eq: "other"}, huge: {eq: 170141183460469231731687303715884105727}} | t IN (1700000001, 1700000002)
          kinds | {digest: {eq: "115792089237316195423570985008687907853269984665640564039457584007913129639934"}} | t = 1700000002
          kinds | {price: {eq: "999999999999999999999999999999999999.99"}, move: {eq: "O-O"}} | t = 1700000001
          """)
  void filtersAsSqlDoes(String dataset, String where, String condition) throws Exception {
    List<List<String>> expected =
        sql("SELECT count(*) FROM \"%s\" WHERE %s".formatted(dataset, condition));
    assertThat(expected).isNotEqualTo(List.of(List.of("0")));
    assertThat(
            items(
                "%s(where: %s)".formatted(dataset.replace("web-log", LOG), where),
                "groups",
                "count"))
        .isEqualTo(expected);
  }

  @Test
  void givesEveryTypeExactly() throws Exception {
    assertThat(
            items(
                "kinds", "rows", "t proto huge price seen capture ports digest balance move board"))
        .isEqualTo(sql("SELECT * FROM kinds ORDER BY t"));
    assertThat(
            items(
                LOG,
                "rows(first: 600)",
                "seen_x20_at path a_x20__x22_quoted_x22__x20_name size cost price cached"))
        .isEqualTo(sql("SELECT * FROM \"web-log\" ORDER BY 1"))
        .anyMatch(row -> row.contains(MARKUP));
    JsonNode first =
        page(LOG, "rows(first: 1)", "items { size n: size price cached __typename }")
            .at("/items/0");
    assertThat(first.toString())
        .isEqualTo(
            "{\"size\":\"18446744073709551615\",\"n\":\"18446744073709551615\",\"price\":\"0.00\","
                + "\"cached\":true,\"__typename\":\"web_x2d_log_Row\"}");
  }

  @Test
  void keepsTheDigitsOfVariables() {
    String document =
        "query($p: Decimal) { kinds(where: {price: {eq: $p}}) { rows { items { t } } } }";
    var answer =
        client
            .document(document)
            .variable("p", new BigDecimal("9".repeat(36) + ".99"))
            .executeSync();
    assertThat(answer.field("kinds.rows.items[0].t").<String>getValue()).isEqualTo("1700000001");
  }

  @Test
  void aggregatesAsSqlDoes() throws Exception {
    assertThat(
            items(
                "ipflow(" + WINDOW + ")",
                "groups(by: [ip_src, proto], first: 20, orderBy: {aggregate: SUM, field: bytes,"
                    + " direction: DESC})",
                "key { ip_src proto } count sum { bytes port_dst } min { ip_dst } max { port_dst }"
                    + " distinct { port_dst } counted { action }"))
        .hasSize(20)
        .isEqualTo(
            sql(
                "SELECT ip_src, proto, count(*), sum(bytes), sum(port_dst), min(ip_dst),"
                    + " max(port_dst), count(DISTINCT port_dst), count(action)"
                    + FLOWS
                    + "GROUP BY 1, 2 ORDER BY 4 DESC, 1, 2 LIMIT 20"));
    assertThat(
            items(
                "ipflow(" + WINDOW + ")",
                "groups(step: 600, by: proto)",
                "time key { proto } count"))
        .isEqualTo(
            sql(
                "SELECT strftime(to_timestamp(timestamp - timestamp % 600), '%Y-%m-%dT%H:%M:%SZ'),"
                    + " proto, count(*)"
                    + FLOWS
                    + "GROUP BY 1, 2 ORDER BY 1, 2"));
    assertThat(
            items(LOG, "groups(step: 120)", "sum { size price } avg { cost } max { seen_x20_at }"))
        .isEqualTo(
            sql(
                "SELECT sum(size), sum(price), avg(cost), max(\"seen at\") FROM \"web-log\" GROUP"
                    + " BY time_bucket(INTERVAL 2 MINUTE, \"seen at\") ORDER BY 4"));
    assertThat(items("kinds", "groups", "sum { digest } max { ports balance } min { move }"))
        .isEqualTo(sql("SELECT sum(digest), max(ports), max(balance), min(move) FROM kinds"));
    assertThat(items("kinds(last: 60)", "groups", "count sum { t }"))
        .containsExactly(Arrays.asList("0", null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ipflow(to: 1788661000) | rows(first: 97 | timestamp ip_src bytes
          ipflow(to: 1788661000) | rows(first: 61, orderBy: [{field: action, direction: DESC}, {field: proto}] | proto port_dst
          ipflow(to: 1788661000) | rows(first: 150, orderBy: {field: proto, direction: DESC} | proto
          ipflow(to: 1788661000) | groups(first: 9, by: port_dst, orderBy: {aggregate: COUNT} | count key { port_dst }
          web_x2d_log | rows(first: 41, orderBy: {field: path} | path cached cost
          web_x2d_log | rows(first: 99, orderBy: {field: cached} | seen_x20_at size price
          kinds | rows(first: 1, orderBy: [{field: huge, direction: DESC}, {field: digest}] | t ports
          kinds | rows(first: 1, orderBy: [{field: capture}, {field: ports}] | t
          kinds | rows(first: 1, orderBy: [{field: proto}, {field: board}, {field: move}] | balance
          coded | rows(first: 1, orderBy: {field: proto} | proto
          coded | rows(first: 1, orderBy: {field: proto, direction: DESC} | proto
          coded | rows(first: 1 | proto
          """)
  void pagesAddUpToTheWhole(String source, String call, String fields) {
    List<List<String>> whole =
        items(source, call.replaceFirst("first: \\d+", "first: 10000") + ")", fields);
    List<List<String>> paged = new ArrayList<>();
    int pages = 0;
    for (JsonNode next = NullNode.instance; pages == 0 || !next.isNull(); pages++) {
      JsonNode page =
          page(source, call + ", after: " + next + ")", "next items { " + fields + " }");
      paged.addAll(Cells.of(page.get("items")));
      next = page.get("next");
      assertThat(paged).hasSizeLessThanOrEqualTo(whole.size());
    }
    assertThat(pages).isGreaterThan(1);
    assertThat(paged).isEqualTo(whole);
  }

  @Test
  void aLateRecordMovesNoPage() throws Exception {
    String records = product.create("late");
    product.api().post(records, Fixtures.rows(6));
    JsonNode next = page("late", "rows(first: 3)", "next items { bytes }").get("next");
    product.api().post(records, Fixtures.rows(2));
    assertThat(items("late", "rows(first: 3, after: " + next + ")", "bytes"))
        .containsExactly(List.of("3"), List.of("4"), List.of("5"));
    assertThat(error("{ late { rows(after: " + next + ") { items { port } } } }"))
        .contains("invalid_request", "after");
  }

  @Test
  void followsDatasetsWithAnyNames() throws Exception {
    assertThat(error("{ _x31__x2e_x { __typename } }")).contains("undefined");
    String names = "t,a-b,a_x2d_b,__typename,and,null,ü,\"x\"\"; DROP\"";
    String fields =
        Stream.of("a-b", "a_x2d_b", "__typename", "and", "null", "ü", "x\\\"; DROP")
            .map(name -> ", {\"name\": \"" + name + "\", \"type\": \"int16\"}")
            .collect(Collectors.joining());
    create(
        "1.x",
        "{\"id\": \"1.x\", \"time_index_field\": \"t\", \"fields\": [{\"name\": \"t\", \"type\":"
            + " \"timestamp\"}"
            + fields
            + "]}",
        names + "\n5,1,2,3,4,5,6,7\n");
    assertThat(
            items(
                "_x31__x2e_x(where: {_x61_nd: {eq: 4}})",
                "rows(orderBy: {field: _x6e_ull})",
                "a_x2d_b a_x5f_x2d_b _x5f__typename _x61_nd _x6e_ull _xfc_ x_x22__x3b__x20_DROP"))
        .containsExactly(List.of("1", "2", "3", "4", "5", "6", "7"));
    assertThat(Outcome.of("drop", "1.x", "--yes", "--url", product.api().url()).err()).isEmpty();
    assertThat(error("{ _x31__x2e_x { __typename } }")).contains("undefined");
  }

  @Test
  void servesLookupTables(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(folder.resolve("sites.csv"), "net,site\n10.1.0.0/16,b\n10.0.0.0/16,a\n");
    Outcome.of("load", "sites", file, "--lookup", "--url", product.api().url());
    assertThat(items("sites", "rows", "site net"))
        .hasSize(2)
        .isEqualTo(sql("SELECT site, net FROM sites ORDER BY 1"));
    assertThat(error("{ sites { rows { items { hd_version } } } }")).contains("undefined");
  }

  @Test
  void introspectionGivesASchemaThatToolsCanBuild() {
    Map<String, Object> data =
        client.document(IntrospectionQuery.INTROSPECTION_QUERY).executeSync().getData();
    var document = new IntrospectionResultToSchema().createSchemaDefinition(data);
    GraphQLSchema schema =
        UnExecutableSchemaGenerator.makeUnExecutableSchema(
            new SchemaParser().buildRegistry(document));
    assertThat(schema.getObjectType("kinds_Row").getField("proto").getDescription())
        .isEqualTo("Labels: icmp, tcp, other");
  }

  @Test
  void refusesWhatIsWrongOrTooLarge() throws Exception {
    String count = " { groups { items { count } } } }";
    assertThat(error("{ kinds { rows(first: 10001) { next } } }")).contains("limit_exceeded");
    assertThat(error("{ kinds { rows(after: \"bnVsbA\") { next } } }")).contains("invalid_request");
    assertThat(error("{ kinds(where: {huge: {eq: null}})" + count)).contains("isNull");
    assertThat(error("{ kinds(where: {t: {eq: \"1 OR 1\"}})" + count)).contains("whole number");
    assertThat(
            error(
                "{ "
                    + LOG
                    + "(where: {seen_x20_at: {lt: \"2026-09-06T02:00:00.0000005Z\"}})"
                    + count))
        .contains("microsecond");
    assertThat(error("{ kinds(from: 9, to: 9)" + count)).contains("before its end");
    assertThat(error("{ kinds { groups { items { key { t } } } } }")).contains("Add it to by");
    assertThat(error("{ kinds(where: " + "{not: ".repeat(17) + "{}" + "}".repeat(17) + ")" + count))
        .contains("limit_exceeded");
    String many =
        IntStream.range(0, 21)
            .mapToObj(i -> "a" + i + ": rows { next }")
            .collect(Collectors.joining(" "));
    assertThat(error("{ kinds { " + many + " } }")).contains("limit_exceeded");
    String huge =
        "{\"query\": \"{ datasets { id } }\", \"variables\": {\"v\": [0"
            + ",0".repeat(30_000)
            + "]}}";
    Web.assertError(product.api().post("/graphql", huge), 413, "limit_exceeded");
    Web.assertError(
        product.api().post("/graphql", "{}", "Origin", "http://example.org"), 403, "forbidden");
  }

  private static void create(String id, String schema, String csv) throws Exception {
    assertThat(product.api().post("/v1/datasets", schema).body()).doesNotContain("\"error\"");
    assertThat(product.api().post("/v1/datasets/" + id + "/records", csv).body())
        .contains("\"records\"");
  }

  private static JsonNode page(String source, String call, String selection) {
    var response =
        client
            .document("{ s: %s { p: %s { %s } } }".formatted(source, call, selection))
            .executeSync();
    assertThat(response.getErrors()).isEmpty();
    return JsonMapper.shared().valueToTree(response.field("s.p").getValue());
  }

  private static List<List<String>> items(String source, String call, String fields) {
    return Cells.of(page(source, call, "items { " + fields + " }").get("items"));
  }

  private static String error(String document) {
    var first = client.document(document).executeSync().getErrors().getFirst();
    return first.getExtensions().get("code") + ": " + first.getMessage();
  }

  private static List<List<String>> sql(String statement) throws Exception {
    return Cells.ofSql(product.api(), statement);
  }
}
