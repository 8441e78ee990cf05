package io.hdstore.application.lookup;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A query that reads only the newest version of each lookup table in its snapshot. */
public final class NewestVersions implements Query {
  private final Query query;
  private final Map<String, Long> versions = new ConcurrentHashMap<>();

  public NewestVersions(Query query) {
    this.query = query;
  }

  /** The table's newest version, or 0 if it has no records. */
  static long newest(Query query, Schema table) {
    Scan everything = Scan.of(table, Expression.TRUE, new Scan.Projection(List.of()));
    Manifest manifest = query.manifest(everything);
    if (!manifest.timedOut().isEmpty()) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE,
          "Cannot tell the newest version of %s, because a node in %s is down"
              .formatted(table.id(), String.join(" and ", manifest.timedOut())));
    }
    List<Range> found = manifest.found().ranges();
    return !found.isEmpty() && found.getLast().high() instanceof Value.Whole end
        ? end.low() - (found.getLast().includesHigh() ? 0 : 1)
        : 0;
  }

  @Override
  public PreparedScan prepare(Scan scan) {
    return query.prepare(narrow(scan));
  }

  @Override
  public Manifest manifest(Scan scan) {
    return query.manifest(narrow(scan));
  }

  @Override
  public void close() {
    query.close();
  }

  private Scan narrow(Scan scan) {
    Schema table = scan.dataset();
    if (!table.isLookup()) {
      return scan;
    }
    long version = versions.computeIfAbsent(table.id(), _ -> newest(query, table));
    Expression isNewest =
        new Expression.Within(
            Expression.of(Schema.VERSION), ValueSet.of(Range.of(Value.of(version))));
    return scan.and(isNewest);
  }
}
