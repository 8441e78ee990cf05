package io.hdstore.interchange.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvResultsTest {
  private static final SqlType TEXT = SqlType.of(Name.TEXT);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private String csv(Result result) throws IOException {
    CsvResults.write(result, ZoneOffset.UTC, out);
    return out.toString(UTF_8);
  }

  @Test
  void nullAndEmptyTextDifferAndSeparatorsAreQuoted() throws IOException {
    Result result =
        ListedResult.of(
            List.of(new ResultColumn("a,b", TEXT), new ResultColumn("n", SqlType.of(Name.BIGINT))),
            Rows.of(ListedResult.texts(null, "", "é"), Column.Longs.of(-1, 2, 3)),
            Rows.of(ListedResult.texts("say \"hi\"\n", "a;=b"), Column.Longs.of(4, 5)));
    assertThat(csv(result))
        .isEqualTo("\"a,b\",n\n,-1\n\"\",2\né,3\n\"say \"\"hi\"\"\n\",4\n\"a;=b\",5\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r-A1"})
  void formulasStayTextInCellsAndInTheHeader(String formula) throws IOException {
    Result result =
        ListedResult.of(
            List.of(new ResultColumn(formula, TEXT)), Rows.of(ListedResult.texts(formula)));
    assertThat(csv(result)).isEqualTo(("\"'" + formula + "\"\n").repeat(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-", "-5", "+4.25", "a=b"})
  void textThatNoSpreadsheetRunsIsUntouched(String text) throws IOException {
    assertThat(csv(ListedResult.of(TEXT, ListedResult.texts(text)))).isEqualTo("v\n" + text + "\n");
  }

  @Test
  void anEarlyFailureWritesNothing() {
    assertThatThrownBy(() -> csv(ListedResult.failingAfter(10))).isInstanceOf(HdException.class);
    assertThat(out.size()).isZero();
  }

  @Test
  void aLateFailureEndsInAQuoteThatIsNeverClosed() {
    assertThatThrownBy(() -> csv(ListedResult.failingAfter(50_000))).hasMessageContaining("a.seg");
    assertThat(out.toString(UTF_8))
        .endsWith("49999\n\"ERROR: this result is incomplete. Cannot read 'a.seg'\n");
  }
}
