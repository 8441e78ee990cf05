package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.export.ExportPlan;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports, read by plain DuckDB and loaded again. */
@Timeout(120)
class ExportTest {
  private static final String SCHEMA =
      """
      {"id": "any", "time_index_field": "time",
       "enums": {"actions": {"values": {"0": "allow"}, "default": "other"}},
       "fields": [{"name": "time", "type": "TIME"},
                  {"name": "date", "type": "string", "nullable": true},
                  {"name": "it's \\"odd\\"", "type": "ipv6"},
                  {"name": "action", "type": "uint8", "enum": "actions"},
                  {"name": "bytes", "type": "uint64"},
                  {"name": "huge", "type": "int128"},
                  {"name": "key", "type": "uint256"},
                  {"name": "price", "type": "numeric(9,2)"},
                  {"name": "ratio", "type": "double"},
                  {"name": "raw", "type": "bytes"},
                  {"name": "ports", "type": "bytes", "array": {"type": "uint16"}},
                  {"name": "steps", "type": "bytes", "array": {"type": "uint8", "enum": "actions"}},
                  {"name": "wide", "type": "bytes", "array": {"type": "int128"}}]}
      """;
  private static final String HUGE = "-170141183460469231731687303715884105728";
  private static final String RECORDS =
      """
      time;date;"it's ""odd\"\"";action;bytes;huge;key;price;ratio;raw;ports;steps;wide
      1969-12-31 23:59:59;;10.0.0.1;allow;18446744073709551615;%1$s;1;1.25;NaN;\\x00ff;[1,2];[0,9];[%1$s]
      2020-01-01 00:00:00;x;2001:db8::1;7;1;1;2;0;0.1;\\x01;[];[];[]
      2020-01-01 23:59:59;=1+1;10.0.0.2;8;2;2;3;-3;-Inf;\\x02;[3];[8];[1]
      2020-01-03 00:00:00;y;10.0.0.3;allow;3;3;4;4;1;\\x03;[4];[0];[2]
      """
          .formatted(HUGE);

  @TempDir Path files;

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "datetime"})
  void everyValueComesBackAndEachDayHasAFolder(String timeType) throws Exception {
    Path out = files.resolve("it's [out]");
    load(timeType);
    assertThat(succeeds("export", "events", out)).contains("Exported 4 records");
    try (Stream<Path> entries = Files.list(out)) {
      assertThat(entries.map(entry -> entry.getFileName().toString()))
          .containsExactlyInAnyOrder(
              "export_date=1969-12-31",
              "export_date=2020-01-01",
              "export_date=2020-01-03",
              "_schema",
              "_SUCCESS");
    }
    Path plain = Files.move(out, files.resolve("out"));
    assertThat(read(plain, "concat_ws(' ', export_date, action, bytes, typeof(bytes), huge)"))
        .containsExactly(
            "1969-12-31 allow 18446744073709551615 UBIGINT " + HUGE,
            "2020-01-01 7 1 UBIGINT 1",
            "2020-01-01 8 2 UBIGINT 2",
            "2020-01-03 allow 3 UBIGINT 3");

    succeeds("load", "again", plain, "--schema", plain.resolve("_schema"));
    String all = "SELECT *, action::INTEGER FROM %s ORDER BY time";
    assertThat(succeeds("sql", all.formatted("again")))
        .isEqualTo(succeeds("sql", all.formatted("events")));

    Path part = files.resolve("part");
    succeeds("export", "events", part, "--from", "2020-01-01 00:00:01", "--before", "2020-01-03");
    assertThat(read(part, "bytes")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "datetime"})
  void piecesHoldEachRecordOnce(String timeType) throws IOException {
    load(timeType);
    Schema dataset = SchemaJson.read(succeeds("describe", "events", "--json"));
    ExportPlan plan = new ExportPlan(dataset, new Range(null, false, null, false));
    List<Value> cuts =
        csv(plan.cuts(1).orElseThrow()).<Value>map(time -> Value.of(Long.parseLong(time))).toList();
    assertThat(plan.pieces(cuts).stream().map(piece -> csv(piece).count()))
        .containsExactly(1L, 1L, 1L, 1L);
  }

  @Test
  void aServicesLookBackHidesNothingAndItsRowLimitFailsTheExport() throws Exception {
    load("timestamp");
    Path out = files.resolve("out");
    try (Product limited = new Product(files.resolve("data"), "HD_SQL_MAX_ROWS", "3")) {
      Outcome cut = Outcome.of("export", "events", out, "--url", limited.url(Door.HTTP));
      assertThat(cut.status()).isEqualTo(1);
      assertThat(cut.err()).contains("HD_SQL_MAX_ROWS");
      assertThat(out).isEmptyDirectory();
    }
    try (Product recent = new Product(files.resolve("data"), "HD_SQL_DEFAULT_LOOKBACK_SEC", "60")) {
      Object[] words = {"export", "events", out, "--url", recent.url(Door.HTTP)};
      assertThat(Outcome.of(words).out()).contains("4 records");
      assertThat(Outcome.of(words).err()).contains("not an empty folder");
    }
  }

  @Test
  void aTableWithoutTimeIsOneFile() throws Exception {
    Path names = Files.writeString(files.resolve("names.csv"), "port,name\n22,ssh\n");
    succeeds("load", "names", names, "--lookup");
    succeeds("export", "names", files.resolve("out"));
    assertThat(read(files.resolve("out"), "concat(*COLUMNS(*))")).containsExactly("22ssh");
  }

  private void load(String timeType) throws IOException {
    succeeds(
        "load",
        "events",
        Files.writeString(files.resolve("events.csv"), RECORDS),
        "--schema",
        Files.writeString(files.resolve("schema.json"), SCHEMA.replace("TIME", timeType)));
  }

  private Stream<String> csv(String statement) {
    return succeeds("sql", statement, "--format", "csv").lines().skip(1);
  }

  private String succeeds(Object... words) {
    Outcome outcome =
        Outcome.of(
            Stream.concat(Stream.of(words), Stream.of("--data", files.resolve("data"))).toArray());
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }

  private static List<String> read(Path folder, String value) throws SQLException {
    List<String> values = new ArrayList<>();
    try (var duckdb = DriverManager.getConnection("jdbc:duckdb:");
        var statement = duckdb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT %s FROM '%s/**/*.parquet' ORDER BY 1".formatted(value, folder))) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }
}
