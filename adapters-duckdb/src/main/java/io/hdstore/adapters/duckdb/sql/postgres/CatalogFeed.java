package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a catalog table as text. The subquery around it gives each column its type. */
record CatalogFeed(CatalogTable table, Catalog catalog) implements Feed {
  private static final int ROWS_AT_ONCE = 2048;

  /** Only a guide for the order of joins. */
  private static final int USUAL_ROWS = 100;

  @Override
  public List<ResultColumn> columns() {
    return table.columns().stream()
        .map(column -> new ResultColumn(column.name(), SqlType.of(SqlType.Name.TEXT)))
        .toList();
  }

  @Override
  public long rowBound() {
    return USUAL_ROWS;
  }

  @Override
  public RowStream open(List<Integer> wanted) {
    Iterator<List<Row>> pieces = rows().gather(Gatherers.windowFixed(ROWS_AT_ONCE)).iterator();
    return new RowStream() {
      @Override
      public synchronized @Nullable Rows next() {
        if (!pieces.hasNext()) {
          return null;
        }
        List<Row> piece = pieces.next();
        return new Rows(
            piece.size(), wanted.stream().map(i -> column(piece, table.columns().get(i))).toList());
      }

      @Override
      public void close() {}
    };
  }

  private static Column column(List<Row> rows, Attribute column) {
    List<@Nullable Value> values = new ArrayList<>();
    for (Row row : rows) {
      String text = row.text(column);
      values.add(text == null ? null : Value.of(text));
    }
    return Columns.of(Kind.BYTES, values);
  }

  /** The other tables list what a store does not have, such as indexes and triggers. */
  private Stream<Row> rows() {
    RelationRows relations = new RelationRows(catalog);
    ServerRows server = new ServerRows(catalog);
    StandardRows standard = new StandardRows(catalog);
    return switch (table.name()) {
      case "pg_class" -> relations.classes();
      case "pg_attribute" -> relations.attributes();
      case "pg_description" -> relations.descriptions();
      case "pg_tables" -> relations.summaries(relation -> relation.kind().equals("r"));
      case "pg_views" -> relations.summaries(relation -> relation.kind().equals("v"));
      case "pg_stat_user_tables" -> relations.summaries(Relation::isDataset);
      case "pg_type" -> Types.rows();
      case "pg_proc" -> Types.routineRows();
      case "pg_namespace" -> server.namespaces();
      case "pg_database" -> server.databases();
      case "pg_roles" -> server.roles();
      case "pg_user" -> server.users();
      case "pg_settings" -> server.settings();
      case "pg_collation" -> server.collations();
      case "pg_tablespace" -> server.tablespaces();
      case "pg_keywords" -> server.keywords();
      case "schemata" -> standard.schemata();
      case "tables" -> standard.tables();
      case "columns" -> standard.columns();
      case "table_privileges" -> standard.privileges();
      default -> Stream.of();
    };
  }
}
