package io.hdstore.benchmarks.doors;

import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.part.Setup;
import io.hdstore.benchmarks.report.Table;
import java.net.URI;
import java.util.List;

/** {@code hdstore sql} against a running service, from the launcher's start to its exit. */
final class OneShot {
  private record Question(String name, String sql) {}

  private static final List<Question> QUESTIONS =
      List.of(
          new Question("No records", "SELECT 1"),
          new Question("Count", "SELECT count(*) FROM ipflow"),
          new Question(
              "Top talkers",
              "SELECT ip_src, sum(bytes) FROM ipflow GROUP BY 1 ORDER BY 2 DESC LIMIT 10"));

  private OneShot() {}

  static void measure(Setup setup, Hdstore hdstore, URI service) throws Exception {
    Table table = new Table("Question", "Median ms", "Slowest ms");
    for (Question question : QUESTIONS) {
      hdstore.sql(question.sql(), service);
      Samples samples = new Samples();
      while (samples.count() < setup.timer().runs()) {
        samples.add(Samples.millisOf(() -> hdstore.sql(question.sql(), service)));
      }
      table.add(
          question.name(), Table.number(samples.median()), Table.number(samples.percentile(100)));
    }
    setup
        .report()
        .section(
            "One-shot commands",
            "A whole process of hdstore sql against the running service, with the JVM's start.",
            table);
  }
}
