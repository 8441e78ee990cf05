package io.hdstore.sparkrun;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One server and one Spark for all tests. The view {@code kinds} reads hdstore, and {@code oracle}
 * has the same rows in Spark's memory.
 */
final class Shared implements BeforeAllCallback {
  static Server server;
  static SparkSession spark;

  @Override
  public void beforeAll(ExtensionContext context) {
    context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .computeIfAbsent(Shared.class, key -> start());
  }

  static DataFrameReader read() {
    return spark.read().format("hdstore");
  }

  static void append(Dataset<Row> rows, String dataset) {
    rows.write().format("hdstore").mode("append").save(dataset);
  }

  /** A dataset with a time index {@code t} of this type, and a number {@code n}. */
  static void create(String dataset, String timeType) throws Exception {
    server.post(
        "/v1/datasets",
        """
        {"id": "%s", "%s, "fields": [{"name": "t", "type": "%s"}, {"name": "n", "type": "int64"}]}\
        """
            .formatted(
                dataset,
                timeType.equals("string")
                    ? "batch_id_field\": {\"name\": \"t\"}"
                    : "time_index_field\": \"t\"",
                timeType));
  }

  private static AutoCloseable start() {
    try {
      Path folder = Files.createTempDirectory("hdstore-spark-");
      server = new Server(folder);
      Runtime.getRuntime().addShutdownHook(new Thread(server::close));
      spark =
          ExecutorProcesses.session(folder)
              .config("spark.datasource.hdstore.url", server.url())
              .config("spark.datasource.hdstore.password", Server.SECRET)
              .config("spark.datasource.hdstore.user", "spark")
              .config("spark.datasource.hdstore.caFile", server.certificate().toString())
              .config("spark.task.maxFailures", 2)
              .config("spark.sql.session.timeZone", "Europe/Oslo")
              .config("spark.sql.datetime.java8API.enabled", true)
              // Compiling code for a few rows would take most of the tests' time.
              .config("spark.sql.codegen.wholeStage", false)
              .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
              .config("spark.sql.adaptive.enabled", false)
              .getOrCreate();
      server.post("/v1/datasets", Files.readString(Path.of("src/test/resources/kinds.json")));
      Dataset<Row> kinds = read().load("kinds");
      kinds.createOrReplaceTempView("kinds");
      List<Row> rows = Kinds.rows(kinds.schema());
      spark.createDataFrame(rows, kinds.schema()).createOrReplaceTempView("oracle");
      append(spark.table("oracle"), "kinds");
      return () -> {
        spark.stop();
        server.close();
        PathUtils.deleteDirectory(folder);
      };
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
