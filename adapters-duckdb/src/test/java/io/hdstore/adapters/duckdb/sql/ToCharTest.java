package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected texts are PostgreSQL 15's. */
class ToCharTest {
  private static final TestService SERVICE = new TestService();

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|YYYY-MM-DD HH24:MI:SS.US TZ|2026-09-06 14:03:09.012345 UTC
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|YYYY-MM-DD"T"HH24:MI:SS.MSZ|2026-09-06T14:03:09.012Z
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|yyyy-mm-01 hh24:00|2026-09-01 14:00
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|Month/MONTH/mon/Day/DY/FMDay, FMMonth FMDDth|September/SEPTEMBER/sep/Sunday   /SUN/Sunday, September 6th
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|HH12:MI AM, FMHH pm, SSSS FF1 FF4|02:03 PM, 2 pm, 50589 0 0123
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|YYY YY Y Q W WW DDD D ID|026 26 6 3 1 36 249 1 7
          UTC|TIMESTAMPTZ '2026-09-06 14:03:09.012345+00'|"Week \\"" IW|Week " 36
          UTC|TIMESTAMP '2021-01-03 00:00:00'|IYYY IYY IY I-IW YYYY HH12 am OF [TZ]|2020 020 20 0-53 2021 12 am +00 []
          UTC|TIMESTAMP '1969-12-31 23:59:59.999999'|YYYY-MM-DD HH24:MI:SS.MS|1969-12-31 23:59:59.999
          UTC|DATE '0987-02-11'|YYYY FMYYYY DDTH MMth|0987 987 11TH 02nd
          Europe/Berlin|TIMESTAMPTZ '2026-10-25 00:30:00+00'|HH24:MI OF FMOF|02:30 +02 +2
          Europe/Berlin|TIMESTAMPTZ '2026-10-25 01:30:00+00'|HH24:MI OF|02:30 +01
          Europe/Berlin|DATE '2026-07-01'|DD HH24 TZH|01 00 +02
          America/St_Johns|TIMESTAMPTZ '2026-01-01 01:00:00+00'|YYYY-MM-DD HH24:MI OF TZH:TZM|2025-12-31 21:30 -03:30 -03:30
          """)
  void writesWhatPostgresWrites(String zone, String time, String format, String text) {
    assertThat(toChar(zone, time, format)).containsExactly(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UTC|now()|YYYY at HH|no pattern at "at HH"
          UTC|now()|Y,YYY|no pattern at "Y,YYY"
          UTC|now()|IDDD|no pattern at "IDDD"
          UTC|now()|TMMonth|no pattern at "TMMonth"
          UTC|now()|999D99|it is for a number
          UTC|DATE '0044-03-15 (BC)'|YYYY|before the year 1
          Asia/Dubai|now()|TZ|OF gives the offset
          UTC|12|999|to_char(t DATE, format)
          UTC|INTERVAL 1 HOUR|HH24|to_char(t DATE, format)
          """)
  void refusesWhatItCannotWriteAlike(String zone, String time, String format, String reason) {
    assertThatThrownBy(() -> toChar(zone, time, format))
        .isInstanceOf(HdException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void takesAFieldOfUnixSecondsAndGivesNullForNoTime() {
    assertThat(SERVICE.run("SELECT DISTINCT to_char(timestamp, 'YYYY-MM') FROM flows").lines())
        .containsExactly("2026-03");
    assertThat(toChar("UTC", "TIMESTAMP 'infinity'", "YYYY")).containsExactly("NULL");
    assertThat(toChar("UTC", "now()", "")).containsExactly("NULL");
  }

  private static List<String> toChar(String zone, String time, String format) {
    try (SqlSession session = SERVICE.session()) {
      session.execute("SET TIME ZONE '" + zone + "'", List.of(), new QueryLifecycle()).close();
      String sql = "SELECT to_char(%s, '%s')".formatted(time, format);
      return Answer.of(session.execute(sql, List.of(), new QueryLifecycle())).lines();
    }
  }
}
