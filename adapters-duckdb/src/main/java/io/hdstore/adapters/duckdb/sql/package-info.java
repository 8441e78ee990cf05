/** Answers SQL with DuckDB: plans its parse tree into scans, and lets it evaluate the rest. */
@NullMarked
package io.hdstore.adapters.duckdb.sql;

import org.jspecify.annotations.NullMarked;
