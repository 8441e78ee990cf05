package io.hdstore.bootstrap.command;

import io.hdstore.application.proxy.Identity;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.service.Endpoint;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.interchange.answer.AnswerFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.springframework.shell.core.command.CommandOption;
import org.springframework.util.FileSystemUtils;

/** {@code hdstore demo}. */
final class DemoCommand extends HdCommand {
  private static final long DEFAULT_ROWS = 1_000_000;
  private static final long MAX_ROWS = 1_000_000_000;
  private static final CommandOption ROWS =
      option("rows", "How many flows to make (" + WholeNumbers.show(DEFAULT_ROWS) + ")");
  private static final CommandOption CLUSTER =
      flag("cluster", "Runs each role as its own process, with two storage clusters");
  private static final String TOP_TALKERS =
      """
      SELECT ip_src, count(*) AS flows, sum(bytes) AS bytes FROM ipflow
      WHERE timestamp > now() - INTERVAL 1 HOUR GROUP BY 1 ORDER BY 3 DESC LIMIT 5\
      """;
  private static final String COUNT = "SELECT count(*) FROM ipflow";

  DemoCommand(Environment environment) {
    super(
        new Environment(
            environment.settings().bucket().without(), environment.streams(), environment.stop()),
        "demo",
        "",
        "Serves a temporary store of sample flows that end now",
        "hdstore demo --rows 5000000",
        ROWS,
        CLUSTER);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    long rows =
        WholeNumbers.parse(invocation.option(ROWS).orElse("" + DEFAULT_ROWS), 1, MAX_ROWS)
            .orElseThrow(() -> invocation.bad(ROWS, WholeNumbers.describe(1, MAX_ROWS)));
    List<Binding> bindings = settings.bindings();
    settings.cluster().refuse();
    boolean clustered = invocation.option(CLUSTER).isPresent();
    Path scratch = Files.createTempDirectory("hdstore-demo-");
    Path data = scratch.resolve("data");
    try (DemoCluster cluster = new DemoCluster(scratch, streams, stop);
        Service service = clustered ? cluster.start(data, settings) : new Service(data, settings)) {
      fill(
          service.core(),
          rows,
          scratch.resolve("flows.parquet"),
          clustered ? DemoCluster.NAMES.size() : 1);
      service.listen(bindings, Service.TakenPort.MOVE_IF_DEFAULT);
      service.notices().forEach(streams::notice);
      streams.result("The top talkers of the last hour:\n\n" + TOP_TALKERS + "\n");
      new Target.Folder(service.core(), stop.newLifecycle())
          .query(TOP_TALKERS, AnswerFormat.TABLE, streams);
      streams.result("\n" + ServeCommand.describe(service.endpoints()));
      cluster.describe();
      streams.result("\nFrom another terminal:");
      for (Endpoint endpoint : service.endpoints()) {
        showHowToUse(endpoint);
      }
      streams.result(
          "  %s sql --data %s \"%s\""
              .formatted(
                  shellWord(System.getProperty("hdstore.command", "hdstore")),
                  shellWord(data.toString()),
                  COUNT));
      streams.result("\nReady. Ctrl-C stops the demo and removes its data.");
      service.warmUp(settings);
      stop.awaitRequest();
    } finally {
      FileSystemUtils.deleteRecursively(scratch);
    }
  }

  private void fill(Core core, long rows, Path file, int writes) throws IOException {
    streams.tell("Making " + WholeNumbers.show(rows) + " sample flows of the last six hours");
    Instant end = Instant.now();
    for (SampleFlows.Sample sample : SampleFlows.inWrites(writes)) {
      sample.write(file, rows, end, stop.newLifecycle());
      try (LoadProgress progress = new LoadProgress(sample.dataset(), streams, stop)) {
        core.loader().load(Identity.LOCAL, sample.request(file), progress);
      }
      Files.delete(file);
    }
  }

  static String shellWord(String path) {
    return path.matches("[\\w./-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private void showHowToUse(Endpoint endpoint) throws IOException {
    switch (endpoint.door()) {
      case PGWIRE -> streams.result("  psql %s -c \"%s\"".formatted(endpoint.url(), COUNT));
      case HTTP ->
          streams.result(
              "  curl %s/v1/query -d '{\"sql\": \"%s\"}'".formatted(endpoint.url(), COUNT));
      case FLIGHTSQL, HEALTH -> {}
    }
  }
}
