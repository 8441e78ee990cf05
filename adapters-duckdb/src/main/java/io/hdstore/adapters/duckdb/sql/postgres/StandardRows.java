package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code information_schema}, which lists datasets and not the catalog's own tables.
 */
record StandardRows(Catalog catalog) {

  Stream<Row> schemata() {
    return Catalog.SCHEMAS.keySet().stream()
        .map(
            name ->
                new Row()
                    .with("catalog_name", Tables.CATALOG)
                    .with("schema_name", name)
                    .with("schema_owner", Catalog.OWNER_NAME));
  }

  Stream<Row> tables() {
    return catalog.datasets().stream()
        .map(
            dataset ->
                of(dataset)
                    .with("table_type", "BASE TABLE")
                    .with("is_insertable_into", "NO")
                    .with("is_typed", "NO")
                    .with("table_comment", dataset.name()));
  }

  Stream<Row> columns() {
    return catalog.datasets().stream()
        .flatMap(
            dataset ->
                IntStream.range(0, dataset.shownFields().size()).mapToObj(i -> column(dataset, i)));
  }

  Stream<Row> privileges() {
    return catalog.datasets().stream()
        .map(
            dataset ->
                of(dataset)
                    .with("grantor", Catalog.OWNER_NAME)
                    .with("grantee", catalog.session().user())
                    .with("privilege_type", "SELECT")
                    .with("is_grantable", "NO")
                    .with("with_hierarchy", "YES"));
  }

  private static Row column(Schema dataset, int index) {
    Field field = dataset.shownFields().get(index);
    Attribute column = Attribute.of(field);
    Row row =
        of(dataset)
            .with("column_name", field.name())
            .with("ordinal_position", index + 1)
            .with("dtd_identifier", index + 1)
            .with("is_nullable", field.nullable() ? "YES" : "NO")
            .with("data_type", column.isArray() ? "ARRAY" : column.type().standardName())
            .with("udt_catalog", Tables.CATALOG)
            .with("udt_schema", CatalogTable.PG_CATALOG)
            .with("udt_name", Types.name(column.typeOid()))
            .with("is_self_referencing", "NO")
            .with("is_identity", "NO")
            .with("identity_cycle", "NO")
            .with("is_generated", "NEVER")
            .with("is_updatable", "NO")
            .with("field_type", field.typeLabel())
            .with("column_comment", field.purpose());
    return column.isArray() ? row : withPrecision(row, column.type(), field.sqlType());
  }

  private static Row withPrecision(Row row, PgType wire, SqlType type) {
    return switch (wire) {
      case INT2, INT4, INT8 -> number(row, 2, 8 * wire.length(), 0);
      case FLOAT4 -> number(row, 2, 24, null);
      case FLOAT8 -> number(row, 2, 53, null);
      case NUMERIC ->
          type.precision() == 0
              ? number(row, 10, null, null)
              : number(row, 10, type.precision(), type.scale());
      case TIMESTAMPTZ -> row.with("datetime_precision", 6);
      default -> row;
    };
  }

  private static Row number(
      Row row, int radix, @Nullable Integer precision, @Nullable Integer scale) {
    return row.with("numeric_precision_radix", radix)
        .with("numeric_precision", precision)
        .with("numeric_scale", scale);
  }

  private static Row of(Schema dataset) {
    return new Row()
        .with("table_catalog", Tables.CATALOG)
        .with("table_schema", Tables.SCHEMA)
        .with("table_name", dataset.id());
  }
}
