package io.hdstore.benchmarks.doors;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.part.Setup;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import java.util.ArrayList;
import java.util.List;

/** Each door over HTTP against the same SQL, and the views of the console's explorer. */
public final class Doors {
  private static final double ALLOWED_FACTOR = 1.2;
  private static final double ALLOWED_EXTRA_MILLIS = 3;

  /** Short questions get more runs, as long as they fit this time. */
  private static final double MEASURED_MILLIS = 1000;

  private Doors() {}

  public static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      Span all = new Span(Dataset.START, Dataset.START + setup.flows().dataset().seconds());
      try (var server = (Engine.HttpInstance) setup.flowStore(hdstore).start()) {
        Web web = new Web(server.url());
        var questions = new ArrayList<>(IpflowQuestions.all());
        questions.addAll(GenericQuestions.all());
        compare(setup, web, questions, all);
        explore(setup, web, all);
        OneShot.measure(setup, hdstore, server.url());
      }
    }
  }

  private static void compare(Setup setup, Web web, List<DoorQuestion> questions, Span all)
      throws Exception {
    for (DoorQuestion question : questions) {
      long end = System.nanoTime() + 2 * setup.timer().warmUp().toNanos();
      do {
        question.ask(web, all, new Samples(), new Samples());
      } while (System.nanoTime() < end);
    }
    Table table = new Table("Door", "Question", "SQL ms", "Door ms", "Allowed ms");
    for (DoorQuestion question : questions) {
      Samples sql = new Samples();
      Samples door = new Samples();
      while (door.count() < setup.timer().runs() || door.count() * sql.median() < MEASURED_MILLIS) {
        question.ask(web, all.shortenedBy(1 + door.count() % 59), sql, door);
      }
      table.add(
          question.door(),
          question.name(),
          Table.number(sql.median()),
          Table.number(door.median()),
          Table.number(ALLOWED_FACTOR * sql.median() + ALLOWED_EXTRA_MILLIS));
    }
    setup
        .report()
        .section(
            "Doors",
            "Medians of runs in turn, whose answers were equal. A door may take 1.2x SQL over HTTP,"
                + " plus 3 ms.",
            table);
  }

  private static void explore(Setup setup, Web web, Span all) throws Exception {
    Table table = new Table("View", "Median ms", "Slowest ms");
    for (ExplorerView view : ExplorerView.of(all)) {
      view.load(web, 0);
      Samples samples = new Samples();
      for (int run = 1; run <= setup.timer().runs(); run++) {
        samples.add(view.load(web, run));
      }
      table.add(view.name(), Table.number(samples.median()), Table.number(samples.percentile(100)));
    }
    setup
        .report()
        .section(
            "Explorer", "The sum of all six requests of a view, sent one after another.", table);
  }
}
