package io.hdstore.sparkrun;

import static io.hdstore.sparkrun.Shared.server;
import static io.hdstore.sparkrun.Shared.spark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.Serializable;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Partitions, snapshots and retries, on two executor processes. */
@ExtendWith(Shared.class)
class TasksTest {
  private static final int ROWS = 20_000;

  private record Read(long process, int attempt, long rows, long sum) implements Serializable {}

  @Test
  void lateAndRetriedTasksReadTheSnapshotOfTheirPlan() throws Exception {
    fill("moving", "timestamp", "1700000000 + id");
    JavaRDD<Row> rows = Shared.read().option("partitionRows", 2500).load("moving").javaRDD();
    assertThat(rows.getNumPartitions()).isEqualTo(8);

    Shared.append(numbers("1700000000 + id"), "moving");
    server.post(
        "/v1/datasets/moving/changes",
        "{\"change\": \"retain\", \"max_age_seconds\": 60, \"max_bytes\": 0}");
    assertThat(server.lines("SELECT count(*) FROM moving WHERE t > 0")).containsExactly("0");
    System.gc();

    List<Read> reads = rows.mapPartitions(partition -> readOrFail(partition, 3)).collect();
    assertThat(reads.stream().mapToLong(Read::rows).sum()).isEqualTo(ROWS);
    assertThat(reads.stream().mapToLong(Read::sum).sum()).isEqualTo(ROWS * (ROWS - 1L) / 2);
    assertThat(reads.get(3).attempt()).isEqualTo(1);
    assertThat(reads.stream().map(Read::process).distinct())
        .hasSize(2)
        .doesNotContain(ProcessHandle.current().pid());
  }

  @Test
  void theScansOfAQueryShareOneSnapshotWhichIsReleasedWithItsPlan() throws Exception {
    awaitNoSnapshot();
    Dataset<Row> both = spark.sql("SELECT id FROM kinds UNION ALL SELECT count(*) FROM kinds");
    assertThat(both.collectAsList()).hasSize(Kinds.ROWS + 1);
    assertThat(server.metric("hdstore_snapshots_held")).isEqualTo(1);
    assertThat(both.collectAsList()).hasSize(Kinds.ROWS + 1);
    both = null;
    awaitNoSnapshot();
  }

  @Test
  void partitionsAreEvenWhateverTheKeyAndItsOutliers() throws Exception {
    Map<String, String> keys =
        Map.of(
            "int64", "CASE WHEN id = 0 THEN -4000000000000000000 ELSE id END",
            "datetime", "timestamp_millis(CASE WHEN id = 0 THEN 0 ELSE 1700000000000 + id * 5 END)",
            "string", "concat('it''s ', id % 40)");
    for (var key : keys.entrySet()) {
      String dataset = "by_" + key.getKey();
      fill(dataset, key.getKey(), key.getValue());
      JavaRDD<Row> rows = Shared.read().option("partitionRows", 5000).load(dataset).javaRDD();
      List<Read> reads = rows.mapPartitions(partition -> readOrFail(partition, -1)).collect();
      assertThat(reads).as(dataset).hasSize(4).allMatch(read -> Math.abs(read.rows() - 5000) < 600);
      assertThat(reads.stream().mapToLong(Read::sum).sum()).isEqualTo(ROWS * (ROWS - 1L) / 2);
    }
  }

  @Test
  void aTaskThatFailsBeforeOrAfterItsCommitAddsItsRecordsOnce() throws Exception {
    Shared.create("retried", "timestamp");
    Dataset<Row> rows = numbers("1700000000 + id");
    var attempts = spark.sparkContext().longAccumulator();
    MapPartitionsFunction<Row, Row> failing =
        partition -> {
          TaskContext task = TaskContext.get();
          attempts.add(task.attemptNumber());
          if (task.attemptNumber() == 0 && task.partitionId() == 0) {
            // Listeners run once the writer has committed.
            task.addTaskCompletionListener((TaskCompletionListener) done -> fail());
          }
          boolean midway = task.attemptNumber() == 0 && task.partitionId() == 1;
          return IteratorUtils.filteredIterator(
              partition, row -> !(midway && row.getLong(1) == ROWS - 10) || fail());
        };
    Shared.append(rows.mapPartitions(failing, Encoders.row(rows.schema())), "retried");

    assertThat(attempts.value()).as("partitions that were retried").isEqualTo(2);
    assertThat(server.lines("SELECT count(*), count(DISTINCT n) FROM retried WHERE t > 0"))
        .containsExactly(ROWS + "," + ROWS);
  }

  @Test
  void aLookupTableIsReadAsItsNewestVersion() throws Exception {
    server.post(
        "/v1/datasets",
        "{\"id\": \"names\", \"lookup\": true, \"fields\": [{\"name\": \"name\", \"type\":"
            + " \"string\"}]}");
    server.put("/v1/datasets/names/records?format=csv", "name\nold\n");
    server.put("/v1/datasets/names/records?format=csv", "name\nnew\n");
    assertThat(Shared.read().load("names").collectAsList())
        .containsExactly(RowFactory.create("new"));
    assertThatThrownBy(() -> Shared.append(spark.sql("SELECT 'more' AS name"), "names"))
        .hasStackTraceContaining("lookup table");
  }

  @Test
  void aBadRecordFailsTheWriteAndNamesItsValue() throws Exception {
    Shared.create("strict", "uint16");
    assertThatThrownBy(() -> Shared.append(spark.sql("SELECT 70000 AS t, 1L AS n"), "strict"))
        .hasStackTraceContaining("invalid_record")
        .hasStackTraceContaining("70000");
  }

  private static void awaitNoSnapshot() {
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              System.gc();
              return server.metric("hdstore_snapshots_held") == 0;
            });
  }

  private static void fill(String dataset, String type, String time) throws Exception {
    Shared.create(dataset, type);
    Shared.append(numbers(time), dataset);
  }

  private static Dataset<Row> numbers(String time) {
    return spark.range(0, ROWS, 1, 2).selectExpr(time + " AS t", "id AS n");
  }

  private static Iterator<Read> readOrFail(Iterator<Row> partition, int failingOnce) {
    TaskContext task = TaskContext.get();
    long rows = 0;
    long sum = 0;
    for (; partition.hasNext(); rows++) {
      sum += partition.next().getLong(1);
      if (rows == 100 && task.partitionId() == failingOnce && task.attemptNumber() == 0) {
        fail();
      }
    }
    return List.of(new Read(ProcessHandle.current().pid(), task.attemptNumber(), rows, sum))
        .iterator();
  }

  private static boolean fail() {
    throw new IllegalStateException("This attempt is meant to fail");
  }
}
