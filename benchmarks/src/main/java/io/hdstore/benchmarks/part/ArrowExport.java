package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** The export as Arrow: hdstore's stream over HTTP against DuckDB's export inside this process. */
final class ArrowExport {
  /** A column that is an integer on both engines, and whose sum stands for the answer. */
  private static final String CHECKED_COLUMN = "packets";

  private ArrowExport() {}

  static void run(Setup setup) throws Exception {
    List<Query> queries = setup.queries(Query.FLOWS, Query.Kind.EXPORT);
    if (queries.isEmpty()) {
      return;
    }
    Table table = new Table("Engine", "Query", "ms");
    for (Engine engine : setup.among(Engine.HDSTORE, Engine.DUCKDB)) {
      Store store = setup.flowStore(engine);
      List<Question> questions =
          store.questions(queries).stream().map(question -> question.withSubject("Arrow")).toList();
      try (BufferAllocator allocator = new RootAllocator();
          Engine.ArrowInstance instance = (Engine.ArrowInstance) store.start()) {
        setup
            .timer()
            .medians(questions, (sql, _) -> read(instance.export(sql, allocator)))
            .forEach(
                (query, millis) -> table.add(engine.name(), query.name(), Table.number(millis)));
      }
    }
    setup
        .report()
        .section("Export as Arrow", "hdstore streams over HTTP; DuckDB exports in process.", table);
  }

  private static Answer read(ArrowReader reader) throws IOException {
    try (reader) {
      long rows = 0;
      long sum = 0;
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        BaseIntVector values = (BaseIntVector) batch.getVector(CHECKED_COLUMN);
        for (int row = 0; row < batch.getRowCount(); row++) {
          sum += values.getValueAsLong(row);
        }
        rows += batch.getRowCount();
      }
      return new Answer(rows, sum, new double[0]);
    }
  }
}
