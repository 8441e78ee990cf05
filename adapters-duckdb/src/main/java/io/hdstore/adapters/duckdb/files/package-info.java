/** Reads files from the local disk: text and Arrow directly, and Parquet through DuckDB. */
@NullMarked
package io.hdstore.adapters.duckdb.files;

import org.jspecify.annotations.NullMarked;
