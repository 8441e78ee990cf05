/** Runs SQL text on sandboxed DuckDB instances through the C API, and moves columns in and out. */
@NullMarked
package io.hdstore.adapters.duckdb.sql.runtime;

import org.jspecify.annotations.NullMarked;
