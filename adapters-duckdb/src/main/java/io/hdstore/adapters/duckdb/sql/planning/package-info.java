/** Decides what each table reference of a query asks of its scan, and what is left for DuckDB. */
@NullMarked
package io.hdstore.adapters.duckdb.sql.planning;

import org.jspecify.annotations.NullMarked;
