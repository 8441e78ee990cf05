package io.hdstore.adapters.duckdb.sql.postgres;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of {@code pg_catalog} that describe tables and their columns. */
record RelationRows(Catalog catalog) {
  private static final long PG_CLASS = 1259;

  Stream<Row> classes() {
    return relations()
        .map(
            relation ->
                new Row()
                    .with("oid", relation.oid())
                    .with("relname", relation.name())
                    .with("relnamespace", Catalog.SCHEMAS.get(relation.schema()))
                    .with("relowner", Catalog.OWNER)
                    .with("relkind", relation.kind())
                    .with("relnatts", relation.columns().size())
                    .with("reltuples", -1)
                    .with("relpersistence", "p")
                    .with("relispopulated", true)
                    .with("relreplident", "d"));
  }

  Stream<Row> attributes() {
    return relations()
        .flatMap(relation -> numbers(relation, 1).map(number -> attribute(relation, number)));
  }

  Stream<Row> descriptions() {
    return relations()
        .filter(Relation::isDataset)
        .flatMap(
            relation ->
                numbers(relation, 0)
                    .filter(number -> description(relation, number) != null)
                    .map(
                        number ->
                            new Row()
                                .with("objoid", relation.oid())
                                .with("classoid", PG_CLASS)
                                .with("objsubid", number)
                                .with("description", description(relation, number))));
  }

  /** For the views that have one row for each relation of a kind. */
  Stream<Row> summaries(Predicate<Relation> kind) {
    return relations()
        .filter(kind)
        .map(
            relation ->
                new Row()
                    .with("relid", relation.oid())
                    .with("schemaname", relation.schema())
                    .with("relname", relation.name())
                    .with("tablename", relation.name())
                    .with("viewname", relation.name())
                    .with("tableowner", Catalog.OWNER_NAME)
                    .with("viewowner", Catalog.OWNER_NAME)
                    .with("hasindexes", false)
                    .with("hasrules", false)
                    .with("hastriggers", false)
                    .with("rowsecurity", false));
  }

  /** Of the column with this number, or with 0 of the relation itself. */
  static @Nullable String description(Relation relation, long number) {
    if (number < 0 || number > relation.columns().size()) {
      return null;
    }
    String text =
        number == 0
            ? relation.description()
            : relation.columns().get((int) number - 1).description();
    return text.isEmpty() ? null : text;
  }

  private static Row attribute(Relation relation, int number) {
    Attribute column = relation.columns().get(number - 1);
    Types.Layout layout = Types.layout(column.typeOid());
    return new Row()
        .with("attrelid", relation.oid())
        .with("attname", column.name())
        .with("attnum", number)
        .with("atttypid", column.typeOid())
        .with("atttypmod", column.modifier())
        .with("attndims", column.isArray() ? 1 : 0)
        .with("attnotnull", column.notNull())
        .with("attlen", layout.length())
        .with("attbyval", layout.byValue())
        .with("attalign", layout.alignment())
        .with("attstorage", layout.storage())
        .with("attcollation", layout.collation())
        .with("attstattarget", -1)
        .with("attcacheoff", -1)
        .with("attislocal", true);
  }

  private Stream<Relation> relations() {
    return catalog.relations().values().stream();
  }

  private static Stream<Integer> numbers(Relation relation, int first) {
    return IntStream.rangeClosed(first, relation.columns().size()).boxed();
  }
}
