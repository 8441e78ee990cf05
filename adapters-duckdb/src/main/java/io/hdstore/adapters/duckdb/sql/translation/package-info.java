/**
 * Translates expressions of a parse tree into the domain's, with DuckDB's types: exactly, or not at
 * all.
 */
@NullMarked
package io.hdstore.adapters.duckdb.sql.translation;

import org.jspecify.annotations.NullMarked;
