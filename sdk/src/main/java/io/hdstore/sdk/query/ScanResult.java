package io.hdstore.sdk.query;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scan's records, with their values as users see them. */
final class ScanResult implements Result {
  private final List<Field> fields;
  private final List<ResultColumn> columns;
  private final PreparedScan scan;
  private final RowStream stored;

  ScanResult(List<Field> fields, PreparedScan scan) {
    this.fields = fields;
    this.columns =
        fields.stream().map(field -> new ResultColumn(field.name(), field.sqlType())).toList();
    this.scan = scan;
    this.stored = scan.open();
  }

  /** The fields of a query's scan, which is a projection. */
  static List<Field> fields(Scan scan) {
    return ((Scan.Projection) scan.output()).fields();
  }

  @Override
  public String command() {
    return "SELECT";
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public List<String> notices() {
    return List.of();
  }

  @Override
  public ScanStats stats() {
    return scan.stats();
  }

  @Override
  public @Nullable Rows next() {
    Rows rows = stored.next();
    return rows == null
        ? null
        : new Rows(
            rows.size(),
            IntStream.range(0, fields.size())
                .mapToObj(column -> fields.get(column).show(rows.column(column)))
                .toList());
  }

  @Override
  public void close() {
    stored.close();
  }
}
