package io.hdstore.sparkrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Answers each line of standard input with its rows, apart by commas, and then an empty line. After
 * {@code READ column}, the executors read every value of the statement's rows, and the answer is
 * their count and the sum of that column. The one argument is a folder for Spark's files.
 */
public final class Statements {
  private Statements() {}

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = ExecutorProcesses.session(Path.of(arguments[0])).getOrCreate();
        var lines = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        StringBuilder answer = new StringBuilder();
        if (line.startsWith("READ ")) {
          String[] words = line.split(" ", 3);
          answer.append(read(spark.sql(words[2]), words[1])).append('\n');
        } else {
          spark.sql(line).collectAsList().forEach(row -> answer.append(row.mkString(",") + "\n"));
        }
        System.out.println(answer);
      }
    }
  }

  private static String read(Dataset<Row> rows, String column) {
    int position = rows.schema().fieldIndex(column);
    long[] totals =
        rows.queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(
                partition -> {
                  long[] own = new long[2];
                  while (partition.hasNext()) {
                    own[0]++;
                    own[1] += partition.next().getLong(position);
                  }
                  return List.of(own).iterator();
                })
            .fold(new long[2], (all, own) -> new long[] {all[0] + own[0], all[1] + own[1]});
    return totals[0] + "," + totals[1];
  }
}
