package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of {@code information_schema} that describe datasets. */
record InformationSchema(List<ResultColumn> columns, List<List<Value>> lines) implements Feed {
  static final String NAME = "information_schema";

  static @Nullable Feed view(String name, List<Schema> datasets) {
    return switch (Nodes.lower(name)) {
      case "tables" -> tables(datasets);
      case "columns" -> columns(datasets);
      default -> null;
    };
  }

  private static Feed tables(List<Schema> datasets) {
    return new InformationSchema(
        named("table_type", "table_comment"),
        datasets.stream()
            .map(it -> line(it, Value.of("BASE TABLE"), Value.of(it.name())))
            .toList());
  }

  private static Feed columns(List<Schema> datasets) {
    List<List<Value>> lines = new ArrayList<>();
    for (Schema dataset : datasets) {
      long position = 0;
      for (Field field : dataset.fields()) {
        lines.add(
            line(
                dataset,
                Value.of(field.name()),
                Value.of(++position),
                Value.of(field.nullable() ? "YES" : "NO"),
                Value.of(standardName(field.type().sqlType())),
                Value.of(field.type().label()),
                Value.of(field.purpose())));
      }
    }
    return new InformationSchema(
        named(
            "column_name",
            "ordinal_position",
            "is_nullable",
            "data_type",
            "field_type",
            "column_comment"),
        lines);
  }

  @Override
  public long rowBound() {
    return lines.size();
  }

  @Override
  public RowStream open(List<Integer> wanted) {
    List<Column> values =
        wanted.stream()
            .map(
                i ->
                    Columns.of(
                        Term.kind(columns.get(i).type().name()),
                        lines.stream().map(line -> line.get(i)).toList()))
            .toList();
    AtomicReference<@Nullable Rows> rows =
        new AtomicReference<>(lines.isEmpty() ? null : new Rows(lines.size(), values));
    return new RowStream() {
      @Override
      public @Nullable Rows next() {
        return rows.getAndSet(null);
      }

      @Override
      public void close() {
        rows.set(null);
      }
    };
  }

  private static String standardName(SqlType type) {
    return switch (type.name()) {
      case HUGEINT -> "numeric";
      case DOUBLE -> "double precision";
      case BYTES -> "bytea";
      case ADDRESS -> "inet";
      case TIMESTAMPTZ -> "timestamp with time zone";
      default -> Nodes.lower(type.name().name());
    };
  }

  private static List<Value> line(Schema dataset, Value... rest) {
    Stream<Value> table = Stream.of(Tables.CATALOG, Tables.SCHEMA, dataset.id()).map(Value::of);
    return Stream.concat(table, Stream.of(rest)).toList();
  }

  private static List<ResultColumn> named(String... rest) {
    return Stream.concat(Stream.of("table_catalog", "table_schema", "table_name"), Stream.of(rest))
        .map(
            name ->
                new ResultColumn(
                    name,
                    SqlType.of(
                        name.equals("ordinal_position")
                            ? SqlType.Name.INTEGER
                            : SqlType.Name.TEXT)))
        .toList();
  }
}
