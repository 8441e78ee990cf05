package io.hdstore.interchange.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryJsonTest {
  @Test
  void whatIsWrittenIsReadAsAnEqualValue() {
    HdQuery query =
        HdQuery.of("events")
            .window(Instant.ofEpochSecond(60, 5), Instant.ofEpochSecond(120))
            .batchIds(List.of(BatchId.of("run \"7\""), BatchId.of(-1)))
            .batches(List.of(new BatchRange.Ids(BatchId.of(1), BatchId.of(9))))
            .where(Filter.in("port", List.of()), Filter.isNull("rule"))
            .orWhere(Filter.equal("rule", ""))
            .select("port")
            .withId(7)
            .withQos(255)
            .returningTo(new ReturnAddress("::1", 6987, "ab"))
            .verifyingHashes()
            .acknowledgeFullScan();
    assertThat(QueryJson.read(QueryJson.write(query))).isEqualTo(query);
  }

  @Test
  void rangesOfIdsBecomeTheScansWindowAndComeBackFromIt() {
    Schema runs =
        SchemaJson.read(
            """
            {"id": "runs", "batch_id_field": {"name": "run"}, "fields": [{"name": "run", "type": "uint64"}]}\
            """);
    HdQuery query =
        QueryJson.read(
            """
            {"dataset": "runs", "batch_ids": [4, {"first": 1, "last": 3}, 18446744073709551615]}\
            """);
    assertThat(BatchRange.of(runs, Batches.window(runs, query.toScan(runs).filter())))
        .containsExactly(
            new BatchRange.Ids(BatchId.of(1), BatchId.of(4)), BatchRange.of(BatchId.of(-1)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "subqueries": []                                                         | "subqueries" is not a known key
          "query_qos": 256                                                         | 1 to 255
          "dataset": "b"                                                           | not valid JSON
          "sub_queries": [{"filters": []}]                                         | at least one filter
          "sub_queries": {"filters": []}                                           | must be a list
          "sub_queries": [{"filters": [{"field": "a", "op": "like"}]}]             | must be one of equal
          "sub_queries": [{"filters": [{"field": "a", "op": "not_equal"}]}]        | "values" must be a list
          "sub_queries": [{"filters": [{"field": "a", "op": "less", "values": []}]}] | cannot take 0 values
          "batch_ids": [{"start": 60}]                                             | "end" is missing
          "batch_ids": [{"start": 60, "end": 0}]                                   | ends before it starts
          "batch_ids": [{"start": "noon", "end": 0}]                               | must be Unix seconds
          "batch_ids": [{"first": 1, "last": "z"}]                                 | two strings or two numbers
          """)
  void aFaultIsNamed(String member, String words) {
    assertThatThrownBy(() -> QueryJson.read("{\"dataset\": \"a\", " + member + "}"))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            HdException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_REQUEST));
  }
}
