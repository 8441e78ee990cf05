package io.hdstore.sdk.query;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.query.Scan;
import java.util.function.UnaryOperator;

/** A query that outlasts its statement, and whose scans are rewritten on their way. */
record KeptQuery(Query query, UnaryOperator<Scan> rewrite) implements Query {
  @Override
  public PreparedScan prepare(Scan scan) {
    return query.prepare(rewrite.apply(scan));
  }

  @Override
  public Manifest manifest(Scan scan) {
    return query.manifest(rewrite.apply(scan));
  }

  @Override
  public void close() {}
}
