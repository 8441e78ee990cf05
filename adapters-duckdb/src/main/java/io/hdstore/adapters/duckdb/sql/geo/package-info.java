/** Countries and autonomous systems, from an operator's files in MaxMind's format. */
@NullMarked
package io.hdstore.adapters.duckdb.sql.geo;

import org.jspecify.annotations.NullMarked;
