package io.hdstore.bootstrap;

import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One service for all the tests of a class, with events.csv as the dataset {@code events}. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FlightFixture {
  static final String MANY_ROWS = "SELECT i, 'row ' || i FROM range(1000000) t(i)";
  static final String ENDLESS_ROWS = "SELECT i FROM range(1000000000000) t(i)";

  Path folder;
  Product product;
  Flights flights;

  @BeforeAll
  void start(@TempDir Path scratch) throws Exception {
    folder = scratch;
    product = new Product(folder.resolve("data"));
    product.api().post(product.create("events"), Files.readString(Fixtures.EVENTS));
    flights = new Flights(product.url(Door.FLIGHTSQL));
  }

  @AfterAll
  void stop() {
    product.close();
  }

  double cancelled() throws Exception {
    return product.health().metric("hdstore_query_seconds_count{outcome=\"cancelled\"}");
  }

  void awaitCancelledAbove(double before) {
    await().atMost(Duration.ofMinutes(1)).until(() -> cancelled() > before);
  }
}
