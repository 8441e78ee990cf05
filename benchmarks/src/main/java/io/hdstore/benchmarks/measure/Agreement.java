package io.hdstore.benchmarks.measure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares each answer with the first that another engine gave to the same question. */
public final class Agreement {
  private record Given(String engine, Answer answer) {}

  private final Map<String, Given> first = new HashMap<>();
  private final List<String> differences = new ArrayList<>();
  private int comparisons;

  public synchronized void check(String question, String engine, String sql, Answer answer) {
    Given earlier = first.putIfAbsent(question, new Given(engine, answer));
    if (earlier == null) {
      return;
    }
    comparisons += earlier.engine().equals(engine) ? 0 : 1;
    if (!earlier.answer().agreesWith(answer)) {
      differences.add(
          "%s: %s gave %d rows and %s gave %d other rows for%n%s"
              .formatted(
                  question, earlier.engine(), earlier.answer().rows(), engine, answer.rows(), sql));
    }
  }

  /** How many answers were compared with another engine's. */
  public synchronized int comparisons() {
    return comparisons;
  }

  public synchronized List<String> differences() {
    return List.copyOf(differences);
  }
}
