package io.hdstore.interchange.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.text.ListedResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableResultsTest {
  private static final SqlType TEXT = SqlType.of(SqlType.Name.TEXT);
  private static final SqlType BIGINT = SqlType.of(SqlType.Name.BIGINT);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void alignsTextLeftAndNumbersRightByTheCellsThatTheyTake() throws IOException {
    var result =
        ListedResult.of(
            List.of(new ResultColumn("name", TEXT), new ResultColumn("n", BIGINT)),
            Rows.of(ListedResult.texts("東京都", null), Column.Longs.of(1, -250)),
            Rows.of(ListedResult.texts("a\tb"), Column.Longs.of(30)));

    assertThat(table(result))
        .isEqualTo(
            """
            name   |    n
            -------+-----
            東京都 |    1
            NULL   | -250
            a\\tb   |   30
            (3 rows)
            """);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 999, 1000, 1001, 5000})
  void showsEveryRowOnceAndInOrder(int count) throws IOException {
    long[] numbers = LongStream.range(0, count).toArray();

    List<String> lines = table(ListedResult.of(BIGINT, Column.Longs.of(numbers))).lines().toList();

    assertThat(lines).hasSize(count + 3);
    assertThat(
            lines.subList(2, count + 2).stream()
                .map(String::strip)
                .mapToLong(Long::parseLong)
                .toArray())
        .isEqualTo(numbers);
  }

  @Test
  void oneLongValueIsWholeAndDoesNotWidenTheOthers() throws IOException {
    String value = "x".repeat(100_000);

    String table = table(ListedResult.of(TEXT, ListedResult.texts(value, "y")));

    assertThat(table).contains(value).hasSizeLessThan(value.length() + 500);
  }

  @Test
  void aFailureLeavesNothingOrALastLineThatSaysSo() {
    assertThatThrownBy(() -> table(ListedResult.failingAfter(10))).isInstanceOf(HdException.class);
    assertThat(out.size()).isZero();

    assertThatThrownBy(() -> table(ListedResult.failingAfter(100_000)))
        .isInstanceOf(HdException.class);
    assertThat(out.toString(UTF_8)).endsWith("\n(ERROR: this result is incomplete)\n");
  }

  private String table(Result result) throws IOException {
    TableResults.write(result, ZoneOffset.UTC, out);
    return out.toString(UTF_8);
  }
}
