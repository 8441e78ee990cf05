package io.hdstore.bootstrap;

import io.hdstore.bootstrap.settings.Door;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The files and settings that the tests share. */
final class Fixtures {
  static final Path SCHEMA = Path.of("src/test/resources/events.json").toAbsolutePath();
  static final Path EVENTS = Path.of("src/test/resources/events.csv").toAbsolutePath();
  static final String HEADER = "timestamp,client,port,bytes,ratio,rule\n";

  /** Runs for hours, and gives no row until it ends. */
  static final String ENDLESS = "SELECT sum(hash(i) % 7) FROM range(1000000000000) t(i)";

  /** Fails after several megabytes of rows. */
  static final String FAILS_LATE =
      "SELECT i, CASE WHEN i < 3000000 THEN i ELSE ('late' || i % 1)::BIGINT END"
          + " FROM range(3000001) t(i)";

  private Fixtures() {}

  static Map<String, String> freePorts(String... namesAndValues) {
    Map<String, String> variables = new HashMap<>(Map.of("HD_WARM_UP_ENABLED", "false"));
    for (Door door : Door.values()) {
      variables.put(door.variable("ADDRESS"), ":0");
    }
    for (int i = 0; i < namesAndValues.length; i += 2) {
      variables.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return variables;
  }

  static String rows(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> (1_700_000_000 + i) + ",10.0.0.1,80," + i + ",,\n")
        .collect(Collectors.joining("", HEADER, ""));
  }
}
