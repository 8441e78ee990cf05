package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.interchange.schema.ChangeJson;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.json.JsonMapper;

/** What a policy shows and hides, whether the proxy is in the door's process or not. */
@Timeout(300)
abstract class PolicyCases {
  private static final String SCHEMA =
      """
      {"id": "%s", "time_index_field": "t", "fields": [{"name": "t", "type": "timestamp"},
        {"name": "tenant", "type": "string"}, {"name": "ip", "type": "ipv6"}, {"name": "n", "type": "uint64"}]}
      """;
  private static final String ROWS =
      """
      t,tenant,ip,n
      60,a,10.0.0.1,1
      61,b,10.1.0.1,4000000000
      600,b,10.1.0.2,4
      9000,a,10.0.0.2,8
      """;

  private String[] ann;
  private String[] root;

  abstract Web api() throws Exception;

  abstract Web health() throws Exception;

  /** Where users and policies are kept. */
  abstract Path folder();

  void fill() throws Exception {
    ann = new String[] {"Authorization", "Bearer " + run("user", "token", "ann").strip()};
    root = new String[] {"Authorization", "Bearer " + run("user", "token", "root").strip()};
    for (String id : List.of("shared", "secret")) {
      assertThat(api().post("/v1/datasets", SCHEMA.formatted(id), root).statusCode())
          .isBetween(200, 201);
      assertThat(write(root, id, ROWS).statusCode()).isEqualTo(200);
    }
  }

  void forget() {
    run("policy", "clear", "ann");
    run("user", "remove", "ann");
    run("user", "remove", "root");
  }

  @Test
  void aPolicyHoldsFromTheNextStatement() throws Exception {
    assertThat(lines("SELECT count(*) FROM secret")).containsExactly("4");
    otherDatasetsDoNotExist();
    figuresOfTheWholeServiceAreForThoseWhoMayReadAll();
    indexesNeedTheRightToChange();
    aRowFilterLeavesNoTrace();
    assertThat(tool("estimate_query", Map.of("sql", "FROM shared WHERE t > 0")))
        .contains("[[\"shared\",null,null,null,false]]");
    statisticsShowNoHiddenRow();
    aRowFilterBoundsWrites();
    aRowFilterKeepsPositionsApart();
    aWindowIsLimited();
    whatNodesDeclineDoesNotDependOnHiddenValues();
    run("policy", "clear", "ann");
    assertThat(lines("SELECT count(*) FROM secret")).containsExactly("4");
  }

  private void otherDatasetsDoNotExist() throws Exception {
    assertThat(run("policy", "set", "ann", "shared")).isEqualTo("ann on shared: read\n");

    assertThat(lines("SELECT count(*) FROM shared")).containsExactly("4");
    assertThat(api().query("FROM secret", ann).body().replace("secret", "absent"))
        .isEqualTo(api().query("FROM absent", ann).body());
    assertThat(api().get("/v1/datasets", ann).body()).contains("shared").doesNotContain("secret");
    String types = "{ __schema { types { name } } datasets { id } }";
    assertThat(graphQl(types, root)).contains("secret");
    assertThat(graphQl(types, ann)).contains("shared").doesNotContain("secret");
    assertThat(tool("list_datasets", Map.of())).contains("shared").doesNotContain("secret");
    assertThat(tool("describe_dataset", Map.of("dataset", "secret"))).contains("unknown_dataset");
    assertThat(tool("query", Map.of("sql", "FROM secret"))).contains("unknown_dataset");
    assertThat(lines("SELECT table_name FROM information_schema.tables"))
        .contains("shared")
        .doesNotContain("secret");
    assertThat(
            api()
                .post("/v1/datasets", SCHEMA.formatted("secret"), ann)
                .body()
                .replace("secret", "absent"))
        .isEqualTo(api().post("/v1/datasets", SCHEMA.formatted("absent"), ann).body())
        .contains("forbidden");
    Web.assertError(write(ann, "shared", ROWS), 403, "forbidden");
    Web.assertError(positions(ann), 403, "forbidden");
    Web.assertError(
        api()
            .post(
                "/v1/datasets/shared/changes",
                ChangeJson.toTree(new DatasetChange.Drop("shared")).toString(),
                ann),
        403,
        "forbidden");
  }

  private void figuresOfTheWholeServiceAreForThoseWhoMayReadAll() throws Exception {
    assertOverview(403);
    run("policy", "set", "ann", "*");
    assertOverview(200);
    run("policy", "set", "ann", "secret", "--allow", "write");
    assertOverview(403);
    run("policy", "set", "ann", "secret", "--where", "tenant = 'a'");
    assertOverview(403);
    run("policy", "clear", "ann");
  }

  private void assertOverview(int status) throws Exception {
    assertThat(api().get("/v1/nodes", ann).statusCode()).isEqualTo(status);
    assertThat(health().get("/metrics", ann).statusCode()).isEqualTo(status);
    assertThat(health().get("/metrics", root).statusCode()).isEqualTo(200);
  }

  private void indexesNeedTheRightToChange() throws Exception {
    run("policy", "set", "ann", "shared", "--allow", "read,write");
    for (String change :
        List.of(
            "{\"change\": \"build_indexes\"}", "{\"change\": \"set_indexes\", \"indexes\": {}}")) {
      Web.assertError(api().post("/v1/datasets/shared/changes", change, ann), 403, "forbidden");
      assertThat(api().post("/v1/datasets/shared/changes", change, root).statusCode())
          .isEqualTo(200);
    }
    api()
        .post(
            "/v1/datasets",
            SCHEMA.formatted("shared").replaceFirst("\\{", "{\"indexes\": {\"columns\": []},"),
            ann);
    assertThat(api().get("/v1/datasets/shared", root).body()).doesNotContain("indexes");
  }

  private void aRowFilterLeavesNoTrace() throws Exception {
    Map.of(
            "n % 7 = 1",
            "can only compare",
            "random() < 0.5",
            "can only compare",
            "nothing = 1",
            "nothing",
            "n IN (SELECT n FROM secret)",
            "secret")
        .forEach(
            (unfit, words) ->
                assertThat(
                        Outcome.of(
                                "policy", "set", "ann", "shared", "--where", unfit, "--data",
                                folder())
                            .err())
                    .contains(words));
    run(
        "policy",
        "set",
        "ann",
        "shared",
        "--where",
        "tenant = 'a' OR ip <<= '192.0.2.0/24'",
        "--allow",
        "read,write");

    assertThat(lines("SELECT count(*), sum(n), max(n * 2) FROM shared")).containsExactly("2,9,16");
    assertThat(lines("SELECT tenant, sum(n) FROM shared GROUP BY 1 ORDER BY 2 DESC LIMIT 3"))
        .containsExactly("a,9");
    assertThat(lines("SELECT tenant, sum(n) FROM shared GROUP BY 1 HAVING count(*) = 2"))
        .containsExactly("a,9");
    String twice = "(FROM shared UNION ALL FROM shared)";
    assertThat(lines("SELECT tenant, sum(n) FROM " + twice + " GROUP BY 1 HAVING count(*) = 4"))
        .containsExactly("a,18");
    assertThat(lines("SELECT DISTINCT ON (tenant) tenant, n FROM shared ORDER BY n DESC"))
        .containsExactly("a,8");
    assertThat(lines("SELECT t // 60, count(*) FROM shared WHERE n % 2 = 0 GROUP BY 1"))
        .containsExactly("150,1");
    assertThat(lines("SELECT count(*) FROM shared a JOIN shared b USING (tenant)"))
        .containsExactly("4");
    for (String probe : List.of("n = %s", "n::BIGINT * 3000000000 > %s")) {
      String explain = "EXPLAIN ANALYZE SELECT n FROM shared WHERE " + probe;
      assertThat(
              api()
                  .query(explain.formatted("4000000000"), ann)
                  .body()
                  .replace("4000000000", "4100000000"))
          .isEqualTo(api().query(explain.formatted("4100000000"), ann).body())
          .contains("Blocks: 0", "Rows scanned: 0", "2 found");
    }
  }

  private void statisticsShowNoHiddenRow() throws Exception {
    String schema =
        SCHEMA
            .formatted("kept")
            .replace(
                "\"fields\"",
                "\"indexes\": {\"statistics\": [{\"measure\": \"n\", \"by\": [\"tenant\"]}]},"
                    + " \"fields\"");
    assertThat(api().post("/v1/datasets", schema, root).statusCode()).isBetween(200, 201);
    write(root, "kept", "t,tenant,ip,n\n" + "60,a,10.0.0.1,1\n61,b,10.1.0.1,99\n".repeat(300));
    String statement =
        "SELECT approx_quantile(n, 1), approx_statistics(n).count::INTEGER,"
            + " approx_time_histogram(t).counts[0]::INTEGER FROM kept";
    assertThat(Web.json(api().query(statement, root)).at("/stats/summarized").asInt()).isOne();

    for (String filter : List.of("tenant = 'a'", "ip = '10.0.0.1'")) {
      run("policy", "set", "ann", "kept", "--where", filter);
      assertThat(lines(statement)).containsExactly("1,300,300");
      assertThat(lines("SELECT tenant, approx_quantile(n + 1, 1) FROM kept GROUP BY 1"))
          .containsExactly("a,2");
    }
  }

  private void aRowFilterBoundsWrites() throws Exception {
    assertThat(Web.assertError(write(ann, "shared", ROWS), 403, "forbidden"))
        .contains("row filter");
    assertThat(write(ann, "shared", "t,tenant,ip,n\n62,b,192.0.2.1,16\n").statusCode())
        .isEqualTo(200);
    assertThat(lines("SELECT sum(n) FROM shared")).containsExactly("25");
    assertThat(Web.json(api().query("SELECT count(*) FROM shared", root)).at("/rows/0/0").asInt())
        .isEqualTo(5);
  }

  private void aRowFilterKeepsPositionsApart() throws Exception {
    String load =
        "{\"dataset\": \"shared\", \"name\": \"f\"}\nt,tenant,ip,n\n99999,b,192.0.2.1,1\n";
    assertThat(api().post("/v1/loads", load, root).body()).contains("\"duplicate\":false");
    assertThat(Web.json(positions(ann)).path("positions")).isEmpty();
    assertThat(api().post("/v1/loads", load, ann).body()).contains("\"duplicate\":false");
    assertThat(api().post("/v1/loads", load, ann).body()).contains("\"duplicate\":true");
    assertThat(Web.json(positions(ann))).isEqualTo(Web.json(positions(root)));
  }

  private HttpResponse<String> positions(String[] user) throws Exception {
    return api().post("/v1/positions", "{\"dataset\": \"shared\", \"prefix\": \"file:\"}", user);
  }

  private void aWindowIsLimited() throws Exception {
    run("policy", "set", "ann", "shared", "--max-window", "10min");

    assertThat(lines("SELECT count(*) FROM shared WHERE t BETWEEN 0 AND 600")).containsExactly("4");
    assertThat(lines("SELECT count(*) FROM shared WHERE t BETWEEN 0 AND 600 AND sqrt(n) < 3"))
        .containsExactly("2");
    assertThat(
            lines(
                "SELECT count(*) FROM shared WHERE t BETWEEN 0 AND 100 OR t BETWEEN 8900 AND 9100"))
        .containsExactly("4");
    assertThat(
            lines(
                "SELECT upper(tenant), count(*) FROM shared WHERE t BETWEEN 0 AND 600 GROUP BY 1"))
        .hasSize(2);
    for (String columnsOnly :
        List.of("FROM shared LIMIT 0", "FROM shared WHERE 1 = 0", "FROM shared WHERE false")) {
      assertThat(lines(columnsOnly)).isEmpty();
    }
    assertThat(lines("DESCRIBE shared")).hasSize(4);
    assertThat(tool("describe_dataset", Map.of("dataset", "shared")))
        .contains("tenant", "\"records\":null");
    assertThat(tool("query", Map.of("sql", "SELECT sum(n) FROM shared", "from", 61, "to", 601)))
        .contains("[" + lines("SELECT sum(n) FROM shared WHERE t BETWEEN 61 AND 600") + "]");
    assertThat(graphQl("{ shared { rows { items { n } } } }", ann)).contains("forbidden");
    assertThat(
            lines("SELECT column_name FROM information_schema.columns WHERE table_name = 'shared'"))
        .hasSize(4);
    for (String tooLong :
        List.of(
            "true",
            "t > 0",
            "t BETWEEN 0 AND 601",
            "t BETWEEN 0 AND 400 OR t BETWEEN 8900 AND 9300",
            "t = 60 OR n = 4")) {
      assertThat(
              Web.assertError(api().query("FROM shared WHERE " + tooLong, ann), 403, "forbidden"))
          .contains("window of 600 seconds");
    }
    assertThat(api().query("SELECT misspelt FROM shared WHERE t = 60", ann).body())
        .contains("misspelt");
  }

  private void whatNodesDeclineDoesNotDependOnHiddenValues() throws Exception {
    String schema =
        SCHEMA.formatted("wide").replace("]}", ", {\"name\": \"v4\", \"type\": \"ipv4\"}]}");
    assertThat(api().post("/v1/datasets", schema, root).statusCode()).isBetween(200, 201);
    run("policy", "set", "ann", "wide", "--where", "tenant = 'a'");
    String seen = "t,tenant,ip,n,v4\n70,a,10.0.0.1,1,10.0.0.1\n";
    assertThat(write(root, "wide", seen).statusCode()).isEqualTo(200);
    List<String> plans = plansOfAggregates();

    String hidden = "71,b,::1,18000000000000000000,10.0.0.2\n";
    assertThat(write(root, "wide", seen + hidden).statusCode()).isEqualTo(200);

    assertThat(lines("SELECT sum(n) FROM wide")).endsWith("2");
    assertThat(plansOfAggregates()).isEqualTo(plans).contains("  Aggregates: count(*), max(t)");
  }

  private List<String> plansOfAggregates() throws Exception {
    List<String> plans = new ArrayList<>();
    for (String outputs :
        List.of(
            "count(*), max(t)",
            "sum(n)",
            "avg(n) FILTER (t > 0)",
            "max(n)",
            "median(n)",
            "approx_quantile(n, 0.5)",
            "count(n) FILTER (t > 0), count(DISTINCT n), count(DISTINCT ip)",
            "min(ip)",
            "ip, min(v4)",
            "n, ip, count(*)")) {
      plans.addAll(lines("EXPLAIN SELECT " + outputs + " FROM wide GROUP BY ALL"));
    }
    return plans.stream().map(line -> line.replace("\"", "")).toList();
  }

  private String graphQl(String query, String[] user) throws Exception {
    String body = JsonMapper.shared().writeValueAsString(Map.of("query", query));
    return api().post("/graphql", body, user).body();
  }

  private String tool(String name, Map<String, Object> arguments) throws Exception {
    var params = Map.of("name", name, "arguments", arguments);
    var call = Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params);
    return api().post("/mcp", JsonMapper.shared().writeValueAsString(call), ann).body();
  }

  private List<String> lines(String sql) throws Exception {
    HttpResponse<String> response = api().query(sql, ann[0], ann[1], "Accept", "text/csv");
    assertThat(response.statusCode()).as("%s: %s", sql, response.body()).isEqualTo(200);
    return response.body().lines().skip(1).toList();
  }

  private HttpResponse<String> write(String[] user, String id, String rows) throws Exception {
    return api()
        .post(
            "/v1/datasets/" + id + "/records", rows, user[0], user[1], "Content-Type", "text/csv");
  }

  String run(String... words) {
    Outcome outcome =
        Outcome.of(Stream.concat(Stream.of(words), Stream.of("--data", folder())).toArray());
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }
}
