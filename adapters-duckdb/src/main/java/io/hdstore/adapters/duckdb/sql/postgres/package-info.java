/** PostgreSQL's catalog of our datasets, and its meaning for the statements that read it. */
@NullMarked
package io.hdstore.adapters.duckdb.sql.postgres;

import org.jspecify.annotations.NullMarked;
