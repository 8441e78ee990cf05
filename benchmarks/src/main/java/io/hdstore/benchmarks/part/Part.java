package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.doors.Doors;
import io.hdstore.benchmarks.soak.Soak;

/** One measurement, which can be chosen on the command line. */
public enum Part {
  LOAD,
  CSV,
  QUERIES,
  SUMMARIES,
  ARROW,
  PREPARED,
  DOORS,
  RESTART,
  CONCURRENT,
  SPARSE,
  DUALSTACK,
  CLUSTER,
  COLD,
  INGEST,
  COLLECT,
  KAFKA,
  NFDUMP,
  YEAR,
  SCALE,
  WIDENED,
  TRACES,
  SPARK,
  SOAK,
  GENERAL;

  public void run(Setup setup) throws Exception {
    switch (this) {
      case LOAD -> Loads.fromParquet(setup);
      case CSV -> Loads.fromCsv(setup);
      case QUERIES -> Queries.flows(setup);
      case SUMMARIES -> Queries.withoutSummaries(setup);
      case ARROW -> ArrowExport.run(setup);
      case PREPARED -> PreparedSearches.run(setup);
      case DOORS -> Doors.run(setup);
      case RESTART -> Restart.run(setup);
      case CONCURRENT -> Concurrent.run(setup);
      case SPARSE -> Shapes.sparse(setup);
      case DUALSTACK -> Queries.dualStack(setup);
      case CLUSTER -> Cluster.run(setup);
      case COLD -> Cold.run(setup);
      case INGEST -> Ingest.run(setup);
      case COLLECT -> CollectorRate.run(setup);
      case KAFKA -> KafkaRate.run(setup);
      case NFDUMP -> AgainstNfdump.run(setup);
      case YEAR -> Year.run(setup);
      case SCALE -> Shapes.scale(setup);
      case WIDENED -> Shapes.widened(setup);
      case TRACES -> Traces.run(setup);
      case SPARK -> SparkSources.run(setup);
      case SOAK -> Soak.run(setup);
      case GENERAL -> Queries.general(setup);
    }
  }
}
