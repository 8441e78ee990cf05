package io.hdstore.sparkrun;

import static io.hdstore.sparkrun.Shared.server;
import static io.hdstore.sparkrun.Shared.spark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Shared.class)
class AccessTest {
  @Test
  void aPolicyHoldsForRowsAggregatesAndWrites() throws Exception {
    Server.run(server.hdstore("policy", "set", "ann", "kinds", "--where", "id < 10"));
    Dataset<Row> rows =
        Shared.read().option("user", "ann").option("partitionRows", 4).load("kinds");

    assertThat(rows.select("id").collectAsList()).hasSize(10).allMatch(row -> row.getInt(0) < 10);
    assertThat(rows.count()).isEqualTo(10);
    assertThatThrownBy(
            () ->
                rows.limit(1)
                    .write()
                    .format("hdstore")
                    .option("user", "ann")
                    .mode("append")
                    .save("kinds"))
        .hasStackTraceContaining("forbidden");
  }

  @Test
  void aTokenLogsInAndAppearsInNoPlan() {
    Dataset<Row> rows = load(Map.of("token", Server.SECRET + "\n")).where("id < 3");
    assertThat(rows.collectAsList()).hasSize(3);
    String write =
        spark.sql("EXPLAIN EXTENDED INSERT INTO kinds SELECT * FROM kinds").first().getString(0);
    assertThat(write).contains("AppendData");
    for (String shown :
        new String[] {
          write,
          rows.queryExecution().toString(),
          rows.queryExecution().explainString(ExplainMode.fromString("formatted"))
        }) {
      assertThat(shown).doesNotContain(Server.SECRET, "Basic ", "Bearer ");
    }
  }

  @Test
  void refusalsNameTheCauseAndNoSecret() {
    Map.of(
            Map.of("token", "hush-hush"), "unauthenticated",
            Map.of("token", "hush\nhush"), "one line",
            Map.of("url", "https://ann:hush@127.0.0.1:1"), "no user name or password",
            Map.of("pasword", "hush"), "no option named \"pasword\"",
            Map.of("token", Server.SECRET, "dataset", "absent"), "unknown_dataset")
        .forEach(
            (options, cause) ->
                assertThat(ExceptionUtils.getStackTrace(catchThrowable(() -> load(options))))
                    .contains(cause)
                    .doesNotContain("hush", Server.SECRET));
  }

  @Test
  void aCertificateThatIsNotTrustedIsRefused() {
    assertThatThrownBy(() -> Shared.read().option("caFile", "/dev/null").load("kinds"))
        .hasStackTraceContaining("SSLHandshakeException");
  }

  /** Without the shared session's password. */
  private static Dataset<Row> load(Map<String, String> options) {
    spark.conf().unset("spark.datasource.hdstore.password");
    try {
      return Shared.read().option("dataset", "kinds").options(options).load();
    } finally {
      spark.conf().set("spark.datasource.hdstore.password", Server.SECRET);
    }
  }
}
