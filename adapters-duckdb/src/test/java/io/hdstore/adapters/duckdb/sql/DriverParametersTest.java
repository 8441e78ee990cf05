package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parameters as PostgreSQL's drivers write them. */
class DriverParametersTest {
  private static final TestService SERVICE = new TestService();

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  private static List<String> elements(Name type, String array) {
    return SERVICE
        .run("SELECT unnest($1)", new Parameter(SqlType.listOf(SqlType.of(type)), array))
        .lines();
  }

  @Test
  void anArraysElementsKeepTheirText() {
    assertThat(elements(Name.TEXT, "{it's,'a',[b], c d ,\"e\\\"\\\\,\",\"\",\"null\",null}"))
        .containsExactly("it's", "'a'", "[b]", "c d", "e\"\\,", "", "null", "NULL");
    assertThat(elements(Name.BYTES, "{\"\\\\x00ff\"}")).containsExactly("00ff");
    assertThat(elements(Name.ADDRESS, "{10.0.0.1,::1}")).containsExactly("10.0.0.1", "::1");
    assertThat(elements(Name.BIGINT, "{-1,NULL,\"2\"}")).containsExactly("-1", "NULL", "2");
    assertThat(elements(Name.TEXT, "{}")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,2", "{1,}", "{{1},{2}}", "{\"1}"})
  void aMalformedArrayIsRefused(String array) {
    assertThatThrownBy(() -> elements(Name.TEXT, array)).hasMessageContaining("one dimension");
  }

  @Test
  void theParameterOfAnyIsAnArray() {
    String query = "SELECT id FROM flows WHERE port = ANY($1) AND src <> ALL($2)";

    assertThat(SERVICE.session().describe(query, List.of()).parameters())
        .containsExactly(
            SqlType.listOf(SqlType.of(Name.INTEGER)), SqlType.listOf(SqlType.of(Name.ADDRESS)));
  }

  @Test
  void anIntervalMayHaveBothSigns() {
    Parameter interval = new Parameter(SqlType.of(Name.INTERVAL), "-1 days +00:00:05");
    assertThat(SERVICE.run("SELECT epoch($1)::INTEGER", interval).lines())
        .containsExactly("-86395");
  }

  @Test
  void aSelectedParameterIsTextWhetherDescribedOrNull() {
    assertThat(SERVICE.session().describe("SELECT $1", List.of()).columns().getFirst().type())
        .isEqualTo(SqlType.of(Name.TEXT));
    assertThat(SERVICE.run("SELECT $1", new Parameter(null, null)).types())
        .containsExactly("VARCHAR");
  }

  @Test
  void parametersThatTheBinderCannotPlaceAreStillDescribed() {
    String query = "SELECT a + $1, a * $2 FROM (SELECT 1 AS a)";
    assertThat(SERVICE.session().describe(query, List.of()).parameters()).hasSize(2);
  }
}
