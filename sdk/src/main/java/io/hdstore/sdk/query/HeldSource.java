package io.hdstore.sdk.query;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Tables whose rows are given, so that a scan only picks columns. */
final class HeldSource implements SqlSource, Query {
  private final Map<String, LocalTable> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  HeldSource(List<LocalTable> held) {
    for (LocalTable table : held) {
      if (tables.put(table.schema().id(), table) != null) {
        throw new HdException(
            ErrorCode.INVALID_REQUEST, "Two tables are named " + table.schema().id());
      }
    }
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return tables.values().stream().map(LocalTable::schema).toList();
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return this;
  }

  @Override
  public boolean pushdown() {
    return false;
  }

  @Override
  public PreparedScan prepare(Scan scan) {
    if (!(scan.output() instanceof Scan.Projection(List<Field> wanted))
        || !scan.equals(Scan.of(scan.dataset(), Expression.TRUE, scan.output()))) {
      throw new ScanDeclined("a table in hand only gives its columns");
    }
    List<Integer> picks = wanted.stream().map(scan.dataset().shownFields()::indexOf).toList();
    return Objects.requireNonNull(tables.get(scan.dataset().id()))
        .rows()
        .through(
            stream -> {
              Rows rows = stream.next();
              return rows == null
                  ? null
                  : new Rows(rows.size(), picks.stream().map(rows::column).toList());
            });
  }

  @Override
  public Manifest manifest(Scan scan) {
    return Manifest.merge(scan, List.of());
  }

  @Override
  public void close() {}
}
