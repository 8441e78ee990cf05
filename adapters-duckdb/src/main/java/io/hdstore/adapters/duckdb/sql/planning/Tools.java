package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.geo.GeoFiles;
import io.hdstore.adapters.duckdb.sql.postgres.Postgres;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Syntax;
import io.hdstore.application.sql.SqlSettings;

/**
 * What all statements share.
 *
 * @param memoryBudget the bytes that a scan may hold
 */
public record Tools(
    DuckDb duckDb,
    Syntax syntax,
    Functions functions,
    Postgres postgres,
    GeoFiles geoFiles,
    long memoryBudget) {
  public static Tools of(SqlSettings settings, GeoFiles geoFiles) {
    DuckDb duckDb = new DuckDb(settings.memoryBudget(), settings.tempDirectory());
    return new Tools(
        duckDb,
        new Syntax(duckDb),
        new Functions(duckDb),
        new Postgres(duckDb),
        geoFiles,
        settings.memoryBudget());
  }
}
