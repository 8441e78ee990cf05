package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/**
 * A dataset, or a table of the catalog itself.
 *
 * @param description empty for none
 */
record Relation(
    long oid,
    String schema,
    String name,
    String kind,
    List<Attribute> columns,
    String description) {

  static Relation of(CatalogTable table) {
    return new Relation(
        table.oid(), table.schema(), table.name(), table.kind(), table.columns(), "");
  }

  static Relation of(long oid, Schema dataset) {
    List<Attribute> columns = dataset.shownFields().stream().map(Attribute::of).toList();
    String description = dataset.name().equals(dataset.id()) ? "" : dataset.name();
    return new Relation(oid, Tables.SCHEMA, dataset.id(), "r", columns, description);
  }

  boolean isDataset() {
    return schema.equals(Tables.SCHEMA);
  }

  /** Whether its name is enough, without its schema's. */
  boolean isVisible() {
    return !schema.equals(CatalogTable.INFORMATION_SCHEMA);
  }
}
