package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import java.util.Locale;
import java.util.stream.Stream;

/** The rows of {@code pg_catalog} that describe the server and the session. */
record ServerRows(Catalog catalog) {
  static final int UTF8 = 6;

  Stream<Row> namespaces() {
    return Catalog.SCHEMAS.entrySet().stream()
        .map(
            schema ->
                new Row()
                    .with("oid", schema.getValue())
                    .with("nspname", schema.getKey())
                    .with("nspowner", Catalog.OWNER));
  }

  Stream<Row> databases() {
    return Stream.of(
        new Row()
            .with("oid", Catalog.DATABASE)
            .with("datname", Tables.CATALOG)
            .with("datdba", Catalog.OWNER)
            .with("encoding", UTF8)
            .with("datlocprovider", "c")
            .with("datallowconn", true)
            .with("datconnlimit", -1)
            .with("dattablespace", Catalog.TABLESPACE)
            .with("datcollate", "C")
            .with("datctype", "C"));
  }

  Stream<Row> roles() {
    return catalog.roles().entrySet().stream()
        .map(
            role ->
                denying(
                        "rolsuper",
                        "rolcreaterole",
                        "rolcreatedb",
                        "rolreplication",
                        "rolbypassrls")
                    .with("oid", role.getValue())
                    .with("rolname", role.getKey())
                    .with("rolinherit", true)
                    .with("rolcanlogin", role.getKey().equals(catalog.session().user()))
                    .with("rolconnlimit", -1));
  }

  Stream<Row> users() {
    String user = catalog.session().user();
    return Stream.of(
        denying("usecreatedb", "usesuper", "userepl", "usebypassrls")
            .with("usename", user)
            .with("usesysid", catalog.roles().get(user)));
  }

  Stream<Row> settings() {
    return catalog.settings().entrySet().stream()
        .map(
            setting ->
                denying("pending_restart")
                    .with("name", setting.getKey())
                    .with("setting", setting.getValue()));
  }

  Stream<Row> collations() {
    return Stream.of(collation(Types.DEFAULT_COLLATION, "default", "d"), collation(950, "C", "c"));
  }

  Stream<Row> tablespaces() {
    return Stream.of(
        new Row()
            .with("oid", Catalog.TABLESPACE)
            .with("spcname", "pg_default")
            .with("spcowner", Catalog.OWNER));
  }

  Stream<Row> keywords() {
    return catalog.identifiers().keywords().entrySet().stream()
        .map(
            word ->
                new Row()
                    .with("word", word.getKey())
                    .with("catcode", word.getValue().toUpperCase(Locale.ROOT).charAt(0))
                    .with("catdesc", word.getValue()));
  }

  private static Row collation(long oid, String name, String provider) {
    return new Row()
        .with("oid", oid)
        .with("collname", name)
        .with("collnamespace", Catalog.SYSTEM_SCHEMA)
        .with("collowner", Catalog.OWNER)
        .with("collprovider", provider)
        .with("collisdeterministic", true)
        .with("collencoding", -1);
  }

  private static Row denying(String... columns) {
    Row row = new Row();
    Stream.of(columns).forEach(column -> row.with(column, false));
    return row;
  }
}
