/** Writes records as Parquet files. */
@NullMarked
package io.hdstore.adapters.duckdb.export;

import org.jspecify.annotations.NullMarked;
