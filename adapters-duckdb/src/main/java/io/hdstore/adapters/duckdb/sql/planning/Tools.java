package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.geo.GeoFiles;
import io.hdstore.adapters.duckdb.sql.postgres.Postgres;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Syntax;

/** What all statements share. */
public record Tools(
    DuckDb duckDb, Syntax syntax, Functions functions, Postgres postgres, GeoFiles geoFiles) {
  public static Tools on(DuckDb duckDb, GeoFiles geoFiles) {
    return new Tools(
        duckDb, new Syntax(duckDb), new Functions(duckDb), new Postgres(duckDb), geoFiles);
  }
}
