/**
 * DuckDB's parse trees: how we get them, read them, check them, and rewrite our dialect into
 * DuckDB's.
 */
@NullMarked
package io.hdstore.adapters.duckdb.sql.syntax;

import org.jspecify.annotations.NullMarked;
