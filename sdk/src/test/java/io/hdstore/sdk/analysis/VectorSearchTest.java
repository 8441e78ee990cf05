package io.hdstore.sdk.analysis;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.sdk.query.LocalTable;
import io.hdstore.sdk.query.Oracle;
import io.hdstore.sdk.query.QueryHandle;
import io.hdstore.sdk.query.WithClient;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorSearchTest extends WithClient {
  @ParameterizedTest
  @ValueSource(ints = {1, 10, 700, 30_000})
  void theNearestRowsAreThoseThatDuckDbFinds(int k) {
    List<List<String>> expected =
        Oracle.rows(
            "SELECT id, src, bytes, list_cosine_distance(shape::DOUBLE[], [3, -1, 0.5,"
                + " 2]::DOUBLE[]) AS d FROM flows WHERE shape <> [0, 0, 0, 0] ORDER BY d LIMIT "
                + k);
    try (VectorSchemaRoot table =
        VectorSearch.nearest(client.query(allFlows()), "shape", new float[] {3, -1, 0.5f, 2}, k)) {
      assertThat(table.getRowCount()).isEqualTo(expected.size());
      for (int row = 0; row < expected.size(); row++) {
        int at = row;
        assertThat(
                Stream.of("id", "src", "bytes")
                    .map(name -> table.getVector(name).getObject(at).toString())
                    .toList())
            .isEqualTo(expected.get(row).subList(0, 3));
        assertThat((Double) table.getVector(VectorSearch.DISTANCE).getObject(row))
            .isCloseTo(Double.parseDouble(expected.get(row).get(3)), within(1e-12));
      }
    }
  }

  @Test
  void sizeDoesNotMatterAndArraysWithNoDirectionAreLeftOut() {
    byte[] arrays =
        client
            .over()
            .sql(
                "FROM (VALUES (1, [1e300, 1e300]), (2, [1e-320, 0]), (3, [-1, -1]), (4, []), (5,"
                    + " ['nan'::DOUBLE, 1])) t(id, v)")
            .toIpc();
    QueryHandle rows = client.read(LocalTable.ofIpc("t", arrays));
    try (VectorSchemaRoot table = VectorSearch.nearest(rows, "v", new double[] {1, 1}, 9)) {
      assertThat(Oracle.rows(table))
          .extracting(row -> row.subList(0, 2).toString())
          .containsExactly("[1, [1.0E300,1.0E300]]", "[2, [1.0E-320,0.0]]", "[3, [-1.0,-1.0]]");
    }
  }

  @Test
  void whatCannotBeSearchedIsNamed() {
    assertRefused("an array has 4 values, and the target 2", "shape", 1, 1, 2);
    assertRefused("not all zeros", "shape", 1, 0, 0, 0, 0);
    assertRefused("k must be at least 1", "shape", 0, 1, 2, 3, 4);
    assertRefused("no arrays of numbers", "note", 1, 1);
    assertRefused("no column form", "form", 1, 1);
  }

  private void assertRefused(String words, String column, int k, double... target) {
    assertFails(
        ErrorCode.INVALID_REQUEST,
        words,
        () -> VectorSearch.nearest(client.query(allFlows()), column, target, k));
  }
}
