package io.hdstore.bootstrap;

import io.hdstore.bootstrap.command.OneShotRunner;
import io.hdstore.bootstrap.service.Endpoint;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/**
 * Goes once through what commands usually do, on a temporary folder. The launcher runs this to make
 * the JDK's ahead-of-time cache, which holds the classes that were used.
 */
public final class Rehearsal {
  private static final String RECORDS = "time,host,bytes,note\n1700000000,10.0.0.1,5,a\n";
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT * FROM sample WHERE host = '10.0.0.1' ORDER BY time DESC LIMIT 5",
          "SELECT note, sum(bytes), count(*) FROM sample WHERE time < now() GROUP BY 1");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path scratch = Files.createTempDirectory("hdstore-rehearsal-");
    try (ConfigurableApplicationContext context = Main.start()) {
      OneShotRunner runner = context.getBean(OneShotRunner.class);
      String file = Files.writeString(scratch.resolve("sample.csv"), RECORDS).toString();
      rehearse(runner, file, "--data=" + scratch.resolve("direct"));

      Settings settings = Settings.defaults();
      try (Service service = new Service(scratch.resolve("served"), settings)) {
        service.listen(
            settings.bindings().stream()
                // No command uses this door, and a larger cache is slower to map.
                .filter(binding -> binding.door() != Door.FLIGHTSQL)
                .map(Binding::onFreePort)
                .toList(),
            Service.TakenPort.FAIL);
        for (Endpoint endpoint : service.endpoints()) {
          if (endpoint.door() == Door.HTTP) {
            rehearse(runner, file, "--url=" + endpoint.url());
          }
        }
      }
    } finally {
      FileSystemUtils.deleteRecursively(scratch);
    }
    System.exit(0);
  }

  private static void rehearse(OneShotRunner runner, String file, String target) {
    runner.run(List.of("load", "sample", file, target));
    runner.run(List.of("datasets", target));
    runner.run(List.of("describe", "sample", target));
    // On a folder this fails, but only after it has looked for a service there.
    runner.run(List.of("queries", target));
    for (String statement : STATEMENTS) {
      for (String format : List.of("table", "csv", "json")) {
        runner.run(List.of("sql", statement, "--format", format, target));
      }
    }
  }
}
