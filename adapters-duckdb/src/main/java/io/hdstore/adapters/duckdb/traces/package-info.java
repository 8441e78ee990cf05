/** Reads DFTracer's trace files into columns. */
@NullMarked
package io.hdstore.adapters.duckdb.traces;

import org.jspecify.annotations.NullMarked;
