package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files, and a dataset of its own in a service that the class's tests share. */
abstract class FollowCase {
  private static final AtomicInteger DATASETS = new AtomicInteger();

  @TempDir static Path data;
  private static Product service;

  @TempDir Path files;
  final String dataset = "followed_" + DATASETS.incrementAndGet();
  List<Object> target = List.of("--url", service.api().url());

  @BeforeAll
  static void startService() throws IOException {
    service = new Product(data);
  }

  @AfterAll
  static void stopService() {
    service.close();
  }

  Outcome run(Object... words) {
    return Outcome.of(Stream.concat(Stream.of(words), target.stream()).toArray());
  }

  /** Loads the folder, which must succeed. */
  Outcome load(Object... options) {
    Outcome outcome = tryLoad(options);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  Outcome tryLoad(Object... options) {
    return run(Stream.concat(Stream.of("load", dataset, files), Stream.of(options)).toArray());
  }

  /** The one row of the answer, or the error. */
  String answer(String query) {
    Outcome outcome = run("sql", query, "--format", "csv");
    return outcome.out().lines().skip(1).findFirst().orElse(outcome.err());
  }

  String totals() {
    return answer(Growing.CSV.query(dataset));
  }

  Path write(String name, int from, int to) throws IOException {
    return Files.writeString(files.resolve(name), Growing.CSV.header + Growing.CSV.lines(from, to));
  }
}
