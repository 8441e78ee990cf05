package io.hdstore.benchmarks.measure;

import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Times queries by one rule for every engine. The first half of a query's variants is for measured
 * runs and the second for warming up, so no measured statement has been seen before.
 *
 * @param runs measured runs of a query; searches, being short, get three times as many
 * @param warmUp how long each query runs before it is measured, and at least once; exports, of
 *     which few fit that time, get five times as long
 */
public record QueryTimer(int runs, Duration warmUp, Agreement agreement) {
  public static final int MAX_RUNS = Workload.VARIANTS / 2;

  /** The median milliseconds of each query. */
  public Map<Query, Double> medians(List<Question> questions, Question.Client client)
      throws Exception {
    warmUp(questions, client);
    Map<Query, Double> medians = new LinkedHashMap<>();
    for (Question question : questions) {
      Query query = question.query();
      int count = query.kind() == Query.Kind.SEARCH ? Math.min(3 * runs, MAX_RUNS) : runs;
      Samples samples = new Samples();
      for (int variant = 0; variant < count; variant++) {
        samples.add(question.ask(client, variant, agreement));
      }
      medians.put(query, samples.median());
      System.err.printf(
          "  %-8s %-20s %9.2f ms (%.2f to %.2f)%n",
          question.engine(),
          query.name(),
          samples.median(),
          samples.percentile(1),
          samples.percentile(100));
    }
    return medians;
  }

  /** Warms up all the queries before any is measured, as a server in use has met them all. */
  public void warmUp(List<Question> questions, Question.Client client) throws Exception {
    for (Question question : questions) {
      long wanted = warmUp.toMillis() * (question.query().kind() == Query.Kind.EXPORT ? 5 : 1);
      double spent = 0;
      for (int run = 0; run == 0 || spent < wanted; run++) {
        spent += question.ask(client, MAX_RUNS + run % MAX_RUNS, agreement);
      }
    }
  }
}
