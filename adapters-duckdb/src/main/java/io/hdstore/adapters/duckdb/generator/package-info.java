/** Makes sample data from a generator that is written in SQL. */
@NullMarked
package io.hdstore.adapters.duckdb.generator;

import org.jspecify.annotations.NullMarked;
