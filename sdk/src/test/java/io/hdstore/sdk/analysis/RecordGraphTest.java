package io.hdstore.sdk.analysis;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.query.Oracle;
import io.hdstore.sdk.query.WithClient;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordGraphTest extends WithClient {
  private static final HdQuery SPARSE =
      allFlows().where(Filter.less("id", 150), Filter.notEqual("id", 5));
  private static final String EDGES =
      """
      WITH RECURSIVE edges AS (
        SELECT src, dst, sum(bytes)::DOUBLE AS weight FROM flows
        WHERE id < 150 AND id <> 5 AND dst IS NOT NULL GROUP BY ALL),
      links AS (SELECT src, dst FROM edges UNION SELECT dst, src FROM edges),
      vertices AS (SELECT DISTINCT src AS v FROM links)
      """;

  private RecordGraph graph;

  @BeforeEach
  void build() {
    graph = RecordGraph.of(client.query(SPARSE), "src", "dst", "bytes");
  }

  @Test
  void neighboursAreTheOtherEndsOfEdges() {
    for (List<String> row :
        Oracle.rows(
            EDGES
                + """
                SELECT v, (SELECT string_agg(dst, ' ' ORDER BY dst) FROM links WHERE src = v),
                  (SELECT coalesce(string_agg(dst, ' ' ORDER BY dst), '') FROM edges WHERE src = v),
                  (SELECT coalesce(string_agg(src, ' ' ORDER BY src), '') FROM edges WHERE dst = v)
                FROM vertices\
                """)) {
      String vertex = row.getFirst();
      assertThat(
              Stream.of(
                      graph.neighbours(vertex),
                      graph.successors(vertex),
                      graph.predecessors(vertex))
                  .map(set -> String.join(" ", set)))
          .isEqualTo(row.subList(1, 4));
    }
    assertThat(graph.neighbours("2001:0DB8:0::3"))
        .isNotEmpty()
        .isEqualTo(graph.neighbours("2001:db8::3"));
    assertThat(graph.neighbours("192.0.2.1")).isEmpty();
  }

  @Test
  void componentsAreWhatEachVertexReaches() {
    String reach =
        ", reach AS (SELECT v AS a, v AS b FROM vertices UNION SELECT a, dst FROM reach JOIN %s ON"
            + " b = src) SELECT DISTINCT string_agg(b, ' ' ORDER BY b) FROM reach SEMI JOIN reach"
            + " back ON back.a = reach.b AND back.b = reach.a GROUP BY a";
    assertThat(names(graph.components()))
        .hasSizeGreaterThan(1)
        .containsExactlyInAnyOrderElementsOf(Oracle.column(EDGES + reach.formatted("links")));
    assertThat(names(graph.strongComponents()))
        .containsExactlyInAnyOrderElementsOf(Oracle.column(EDGES + reach.formatted("edges")));
  }

  @Test
  void pathsAreTheShortestAndTheLightestOfAllWalks() {
    List<List<String>> best =
        Oracle.rows(
            EDGES
                + """
                , walks AS (SELECT v AS a, v AS b, [v] AS path, 0::DOUBLE AS total FROM vertices UNION ALL
                    SELECT a, dst, list_append(path, dst), total + weight FROM walks JOIN edges ON b = src
                    WHERE NOT list_contains(path, dst))
                SELECT a, b, min(len(path)), min(total) FROM walks GROUP BY ALL\
                """);
    for (List<String> row : best) {
      List<String> shortest = graph.shortestPath(row.get(0), row.get(1));
      assertThat(shortest)
          .startsWith(row.get(0))
          .endsWith(row.get(1))
          .hasSize(Integer.parseInt(row.get(2)));
      List<String> path = graph.lightestPath(row.get(0), row.get(1));
      assertThat(
              IntStream.range(1, path.size())
                  .mapToDouble(
                      i ->
                          graph
                              .graph()
                              .getEdgeWeight(graph.graph().getEdge(path.get(i - 1), path.get(i))))
                  .sum())
          .isEqualTo(Double.parseDouble(row.get(3)));
    }
    assertThat(best).hasSizeGreaterThan(300);
    assertThat(graph.shortestPath(best.getFirst().getFirst(), "192.0.2.1")).isEmpty();
    assertThat(graph.shortestPath("2001:db8::3", "2001:db8::4")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"weight", "1"})
  void ranksSolveThePageRankEquation(String weight) {
    Map<String, Double> ranks =
        (weight.equals("1") ? RecordGraph.of(client.query(SPARSE), "src", "dst") : graph)
            .pageRank();
    String values =
        ranks.entrySet().stream()
            .map(rank -> "('%s', '%s'::DOUBLE)".formatted(rank.getKey(), rank.getValue()))
            .collect(Collectors.joining(", "));
    List<String> errors =
        Oracle.column(
            EDGES
                + """
                , ranks(v, rank) AS (VALUES %1$s),
                parts AS (SELECT src, dst, %2$s / sum(%2$s) OVER (PARTITION BY src) AS part FROM edges)
                SELECT abs(rank
                  - (0.15 + 0.85 * (SELECT sum(rank) FROM ranks ANTI JOIN edges ON v = src)) / count(*) OVER ()
                  - 0.85 * (SELECT coalesce(sum(part * r.rank), 0) FROM parts JOIN ranks r ON r.v = src WHERE dst = own.v))
                FROM ranks own JOIN vertices USING (v)\
                """
                    .formatted(values, weight));
    assertThat(errors).hasSize(ranks.size()).allMatch(error -> Double.parseDouble(error) < 1e-10);
    assertThat(List.copyOf(ranks.values())).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void weightsMayBeZeroButNotNegative() {
    String edge = "SELECT 1 AS a, 2 AS b, $1 AS w";
    assertThat(RecordGraph.of(client.over().sql(edge, 0), "a", "b", "w").pageRank())
        .isEqualTo(Map.of("1", 0.5, "2", 0.5));
    assertFails(
        ErrorCode.INVALID_REQUEST,
        "w from 1 to 2 is -1.0",
        () -> RecordGraph.of(client.over().sql(edge, -1), "a", "b", "w"));
    assertThat(RecordGraph.of(client.over().sql(edge + " LIMIT 0", 0), "a", "b").pageRank())
        .isEmpty();
  }

  private static List<String> names(List<Set<String>> groups) {
    return groups.stream().map(group -> String.join(" ", new TreeSet<>(group))).toList();
  }
}
