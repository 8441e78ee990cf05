package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.FlightReader;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * The export as Arrow: hdstore over HTTP and Flight SQL, against DuckDB's export inside this
 * process.
 */
final class ArrowExport {
  /** A column that is an integer on both engines, and whose sum stands for the answer. */
  private static final String CHECKED_COLUMN = "packets";

  private ArrowExport() {}

  static void run(Setup setup) throws Exception {
    List<Query> queries = setup.queries(Query.FLOWS, Query.Kind.EXPORT);
    if (queries.isEmpty()) {
      return;
    }
    Table table = new Table("Engine", "Way", "Query", "ms");
    for (Engine engine : setup.among(Engine.HDSTORE, Engine.DUCKDB)) {
      Store store = setup.flowStore(engine);
      List<Question> questions =
          store.questions(queries).stream().map(question -> question.withSubject("Arrow")).toList();
      try (BufferAllocator allocator = new RootAllocator();
          Engine.ArrowInstance instance = (Engine.ArrowInstance) store.start()) {
        BiConsumer<String, Map<Query, Double>> record =
            (way, times) ->
                times.forEach(
                    (query, millis) ->
                        table.add(engine.name(), way, query.name(), Table.number(millis)));
        record.accept(
            instance instanceof Engine.FlightInstance ? "HTTP" : "in process",
            setup.timer().medians(questions, (sql, _) -> read(instance.export(sql, allocator))));
        if (instance instanceof Engine.FlightInstance server) {
          try (FlightSqlClient client = server.flight(allocator)) {
            record.accept(
                "Flight SQL",
                setup
                    .timer()
                    .medians(
                        questions, (sql, _) -> read(new FlightReader(client, sql, allocator))));
          }
        }
      }
    }
    setup.report().section("Export as Arrow", "The time to read every batch.", table);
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
