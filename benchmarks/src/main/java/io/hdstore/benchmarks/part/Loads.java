package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.List;

/** Load rates, and the size of the loaded data. */
final class Loads {
  private Loads() {}

  static void fromParquet(Setup setup) throws Exception {
    Table table = table(setup, setup.engines(), setup.flows(), setup.flows().parquet());
    setup.report().section("Load from Parquet", introduction(setup), table);
  }

  static void fromCsv(Setup setup) throws Exception {
    List<Engine> engines = setup.among(Engine.HDSTORE, Engine.DUCKDB);
    if (!engines.isEmpty()) {
      Table table = table(setup, engines, setup.flows(), setup.flows().csv());
      setup.report().section("Load from CSV", introduction(setup), table);
    }
  }

  private static String introduction(Setup setup) throws Exception {
    StringBuilder text = new StringBuilder("Durable, with indexes.");
    for (Hdstore hdstore : setup.hdstore()) {
      String seconds = Table.number(Samples.millisOf(hdstore::startAndExit) / 1000);
      text.append(" hdstore's time includes the start of its command, about " + seconds + " s.");
    }
    return text.toString();
  }

  static Table table(Setup setup, List<Engine> engines, Workload workload, Path file)
      throws Exception {
    Table table = new Table("Engine", "Seconds", "Million rows a second", "Bytes a row", "Files");
    for (Engine engine : engines) {
      Store store = setup.store(engine, workload, file);
      table.add(
          engine.name(),
          Table.number(store.loadMillis() / 1000),
          Table.number(workload.dataset().rows() / store.loadMillis() / 1000),
          Table.number(store.bytesPerRow()),
          Integer.toString(store.fileCount()));
    }
    return table;
  }
}
